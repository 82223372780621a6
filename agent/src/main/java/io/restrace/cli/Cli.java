package io.restrace.cli;

import io.restrace.jvm.Self;
import io.restrace.options.UsageException;
import io.restrace.output.Complaints;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Runs one command. */
public final class Cli {
  static final int FINE = 0;

  /** {@code check} or {@code diff} found something, or {@code which} found nothing. */
  static final int FOUND = 1;

  static final int FAILED = 2;

  private Cli() {}

  public static int run(String[] args) {
    // No command takes a date or a JDBC type, and picocli would load them all.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    CommandSpec spec =
        CommandSpec.create()
            .name("restrace")
            .mixinStandardHelpOptions(true)
            .version("restrace " + Self.version());
    spec.usageMessage()
        .customSynopsis("java -jar restrace.jar COMMAND ...")
        .description("Traces a JVM's resource lookups, and explains those that go wrong.")
        .footer(
            "%nTo trace from the start: java -javaagent:restrace.jar ... (=help lists its options)");
    CommandLine line = new CommandLine(spec);
    for (CommandSpec command : LiveCommands.all()) {
      line.addSubcommand(command.name(), command);
    }
    // Reading the other commands' annotations would slow these down.
    if (args.length == 0 || !line.getSubcommands().containsKey(args[0])) {
      for (Object command : TraceCommands.all()) {
        line.addSubcommand(command);
      }
    }
    if (args.length == 0) {
      line.usage(System.err);
      return FAILED;
    }
    // A resource's name may start with @.
    line.setExpandAtFiles(false);
    line.setExecutionExceptionHandler(
        (e, failed, parsed) -> {
          Complaints.sayNow(
              e instanceof UsageException ? String.valueOf(e.getMessage()) : e.toString());
          return FAILED;
        });
    return line.execute(args);
  }
}
