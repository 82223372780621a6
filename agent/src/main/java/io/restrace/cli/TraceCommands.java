package io.restrace.cli;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The commands that read traces. */
final class TraceCommands {
  private TraceCommands() {}

  static List<Object> all() {
    return Stream.of(
            new ReportCommand(), new DiffCommand(), new CheckCommand(), new ExportCommand())
        .map(TraceCommand::describe)
        .collect(Collectors.toList());
  }
}
