package io.restrace.explain;

import io.restrace.event.Event;
import io.restrace.event.Finding;
import io.restrace.event.Loader;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Examines each distinct lookup once, on a thread of its own. */
public final class Explainer {
  /** {@code findings} may be called from any thread. */
  public Explainer(Supplier<List<Loader>> liveLoaders, Consumer<Finding> findings) {}

  public void start() {}

  /** Takes lookups and what follows them, in the order of the trace. Never blocks. */
  public void observe(Event event) {}

  /** Forgets which lookups were examined, so that their next repeats get findings of their own. */
  public void forget() {}

  /** Waits until all that was observed is examined, and says whether that happened in time. */
  public boolean settle(long millis) {
    return true;
  }

  /** Ends the thread, and returns how many distinct lookups were never examined. */
  public long stop() {
    return 0;
  }
}
