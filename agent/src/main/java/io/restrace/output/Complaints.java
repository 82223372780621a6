package io.restrace.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.restrace.event.Secrets;
import io.restrace.text.Escape;
import io.restrace.threads.AgentThread;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

/** Tells the user of restrace's own troubles, on the process's standard error. */
public final class Complaints {
  private static final int WAIT_MILLIS = 100;

  private Complaints() {}

  /** Writes from a thread of its own, as standard error may be the very output that is stuck. */
  public static void say(String message) {
    AgentThread writer =
        new AgentThread("complaint") {
          @Override
          public void run() {
            sayNow(message);
          }
        };
    writer.start();
    writer.awaitEnd(WAIT_MILLIS);
  }

  /** Not through {@code System.err}, which the host may have replaced or locked. */
  public static void sayNow(String message) {
    try {
      new FileOutputStream(FileDescriptor.err)
          .write(
              ("restrace: " + Escape.text(Secrets.mask(message)) + System.lineSeparator())
                  .getBytes(UTF_8));
    } catch (IOException e) {
      // There is nowhere left to say it.
    }
  }
}
