package io.restrace.cli;

import io.restrace.digest.Digest;
import io.restrace.report.Report;
import io.restrace.text.Palette;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Show a trace's findings, misses and costliest lookups.")
final class ReportCommand extends TraceCommand {
  @Parameters(arity = "1..*", paramLabel = "TRACE", description = TRACE_HELP)
  List<String> traces = new ArrayList<>();

  @Mixin Top top = new Top(10);

  ReportCommand() {
    super(io.restrace.options.Option.ONLY);
  }

  @Override
  int run() {
    Report report = new Report(Palette.of(1), top.limit(), this::print);
    Digest digest = requireRun(read(traces, 0.4));
    report.print(digest, top.all || filter().namesClassFiles());
    return Cli.FINE;
  }
}
