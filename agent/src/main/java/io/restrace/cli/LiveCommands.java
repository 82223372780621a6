package io.restrace.cli;

import java.util.Collections;
import java.util.List;

/** The commands that talk to a running JVM. */
final class LiveCommands {
  private LiveCommands() {}

  static List<Object> all() {
    return Collections.emptyList();
  }
}
