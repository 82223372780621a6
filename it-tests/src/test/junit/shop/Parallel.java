package shop;

import io.restrace.test.ResourceLookups;
import io.restrace.test.TraceResources;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

/** For parallel execution: each test looks up a name of its own, and must see no other's. */
class Parallel {
  private static final AtomicInteger RUNNING = new AtomicInteger();

  static void work(ResourceLookups lookups, String name) throws InterruptedException {
    RUNNING.incrementAndGet();
    for (int i = 0; i < 10; i++) {
      Files.get(name);
      Thread.sleep(2);
    }
    int running = RUNNING.getAndDecrement();
    if (lookups != null) {
      Assertions.assertEquals(1, running);
      lookups.assertThat(name).wasNotFound();
      Stream.of("a", "b", "c", "d", "untraced")
          .filter(other -> !other.equals(name))
          .forEach(other -> lookups.assertThat(other).wasNeverRequested());
    }
  }

  @TraceResources
  static class WholeClass {
    @Test
    void a(ResourceLookups lookups) throws InterruptedException {
      work(lookups, "a");
    }

    @Test
    void b(ResourceLookups lookups) throws InterruptedException {
      work(lookups, "b");
    }
  }

  static class Methods {
    @Test
    @TraceResources
    void c(ResourceLookups lookups) throws InterruptedException {
      work(lookups, "c");
    }

    @Test
    @TraceResources
    void d(ResourceLookups lookups) throws InterruptedException {
      work(lookups, "d");
    }

    @RepeatedTest(value = 4, name = "sibling")
    void sibling() throws InterruptedException {
      work(null, "untraced");
    }
  }

  static class Untraced {
    @RepeatedTest(value = 12, name = "untraced")
    void untraced() throws InterruptedException {
      work(null, "untraced");
    }
  }
}
