package io.restrace.boot;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** The JVM's way in, at launch and on attach. */
public final class Agent {
  private static final String LAUNCH = "io.restrace.session.Launch";

  /** The argument with which the test API attaches to its own JVM. */
  private static final String SELF_ATTACH = "test";

  private Agent() {}

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    PrivateLoader.call(LAUNCH, "premain", options, instrumentation);
  }

  /** Throws nothing, or the JVM would print a stack trace and an assertion into the host's log. */
  public static void agentmain(@Nullable String channel, Instrumentation instrumentation) {
    try {
      PrivateLoader.call(
          SELF_ATTACH.equals(channel)
              ? "io.restrace.testing.SelfAttach"
              : "io.restrace.attach.Responder",
          "agentmain",
          channel,
          instrumentation);
    } catch (RuntimeException | LinkageError e) {
      System.err.println("restrace: cannot attach: " + e.getMessage());
    }
  }
}
