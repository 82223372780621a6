package programs;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Has 32 "platform" or "virtual" threads share a fixed number of lookups, half of them hits, and
 * prints the microseconds that each took once the JVM is warm.
 */
public final class ThreadedLookups {
  private static final int THREADS = 32;
  private static final int EACH = 20_000;

  private ThreadedLookups() {}

  public static void main(String[] args) throws Exception {
    ExecutorService threads =
        args[0].equals("virtual")
            ? (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null)
            : Executors.newFixedThreadPool(THREADS);
    List<Callable<Integer>> tasks = Collections.nCopies(THREADS, () -> descend(50));
    threads.invokeAll(tasks);
    long start = System.nanoTime();
    for (Future<Integer> hits : threads.invokeAll(tasks)) {
      if (hits.get() != EACH / 2) {
        throw new AssertionError(hits.get() + " hits");
      }
    }
    System.out.println((System.nanoTime() - start) / 1e3 / THREADS / EACH);
    threads.shutdown();
  }

  private static int descend(int frames) {
    if (frames > 0) {
      return descend(frames - 1);
    }
    int hits = 0;
    for (int i = 0; i < EACH; i++) {
      hits +=
          ThreadedLookups.class.getResource(i % 2 == 0 ? "/bench/hit.txt" : "/bench/absent.txt")
                  == null
              ? 0
              : 1;
    }
    return hits;
  }
}
