package io.restrace.session;

import io.restrace.jvm.ShutdownHooks;
import io.restrace.options.Options;
import io.restrace.output.Outlet;
import io.restrace.output.Sinks;
import java.util.concurrent.atomic.AtomicBoolean;

/** Gives the application's logger what is pending before a shutdown hook can stop that logger. */
final class LoggerExit implements Runnable {
  private static final int SETTLE_MILLIS = 300;

  private static final AtomicBoolean registered = new AtomicBoolean();

  private LoggerExit() {}

  static void registerFor(Options options) throws ReflectiveOperationException {
    if (usesLogger(options) && !registered.getAndSet(true)) {
      ShutdownHooks.precede(new LoggerExit());
    }
  }

  private static boolean usesLogger(Options options) {
    return options.outs.contains(Sinks.LOGGER);
  }

  @Override
  public void run() {
    Session session = Session.current();
    if (session != null && usesLogger(session.options)) {
      session.settle(SETTLE_MILLIS);
      for (Outlet outlet : session.outlets()) {
        if (outlet.destination().equals(Sinks.LOGGER)) {
          outlet.hurry();
        }
      }
    }
  }
}
