package io.restrace.session;

import io.restrace.capture.Captured;
import io.restrace.capture.Recorder;
import io.restrace.capture.Tracer;
import io.restrace.loaders.Loaders;
import io.restrace.loaders.Site;
import io.restrace.threads.Handoff;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.WrongMethodTypeException;
import java.net.URL;

/**
 * Proves that the advice fires, with a lookup that reaches none of the host's loaders. It also runs
 * the capture code once, so that its classes are not first initialised on a nearly full stack.
 */
final class SelfTest {
  private static final String NAME = "restrace-self-test";

  private SelfTest() {}

  static boolean passes(Site[] sites, Instrumentation instrumentation) {
    // The JDK's stack walk catches these. Loading one as an overflow unwinds it would overflow the
    // transformer too, which the JVM reports on standard error.
    Class<?>[] unusedHandled = {WrongMethodTypeException.class, InternalError.class};
    Handoff<Captured> queue = new Handoff<>(Long.MAX_VALUE, 0);
    Recorder recorder = new Recorder(queue, new Loaders(instrumentation, queue));
    Tracer tracer = new Tracer(sites, recorder, 1);
    tracer.unmute();
    RestraceHook.current = tracer;
    try {
      URL unused = SelfTest.class.getResource(NAME);
    } finally {
      RestraceHook.current = null;
    }
    queue.close();
    return queue.take(0) != null;
  }
}
