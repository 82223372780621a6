package io.restrace.cli;

import java.util.Collections;
import java.util.List;

/** The commands that read traces. */
final class TraceCommands {
  private TraceCommands() {}

  static List<Object> all() {
    return Collections.emptyList();
  }
}
