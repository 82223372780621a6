package io.restrace.cli;

import io.restrace.attach.Request;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;

/** The commands that talk to a running JVM. */
final class LiveCommands {
  private LiveCommands() {}

  static List<CommandSpec> all() {
    return Arrays.asList(
        new PsCommand().spec,
        new AttachCommand().spec,
        new AskCommand(
                Request.Verb.STATUS, "Shows whether a JVM is traced, with its counts and hooks.")
            .spec,
        new AskCommand(
                Request.Verb.DETACH, "Stops tracing, flushes, and restores the original bytecode.")
            .spec,
        new AskCommand(
                Request.Verb.LOADERS,
                "Prints a JVM's class loaders with their roots, dead entries marked.")
            .spec,
        new WhichCommand().spec);
  }
}
