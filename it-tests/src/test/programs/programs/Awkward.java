package programs;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Makes lookups at awkward moments. Its argument picks the case; it prints what it saw. */
public final class Awkward {
  private static final ClassLoader APP = Awkward.class.getClassLoader();

  /** It asks no parent, as the JDK's loaders remember every name that they miss. */
  private static final ClassLoader EMPTY =
      new ClassLoader(null) {
        @Override
        public URL getResource(String name) {
          return null;
        }
      };

  private Awkward() {}

  public static void main(String[] args) throws Exception {
    Awkward.class.getDeclaredMethod(args[0]).invoke(null);
  }

  static void moments() throws Exception {
    System.out.println(Initialiser.FOUND);
    Thread.currentThread().interrupt();
    // More than the queues hold, so that the interrupted thread has to wait for room.
    for (int i = 0; i < 50_000; i++) {
      EMPTY.getResource("interrupted");
    }
    System.out.println("still interrupted: " + Thread.interrupted());
    lockBothWays();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  LockSupport.parkNanos(300_000_000);
                  System.out.println("hook " + APP.getResource("late-hook"));
                }));
    Thread.currentThread().interrupt();
    System.exit(7);
  }

  /** Each thread holds one loader's lock and asks the other, whose class has yet to be woven. */
  private static void lockBothWays() throws InterruptedException {
    ClassLoader[] loaders = {new TestLoaders.HandsOn(APP), new TestLoaders.HandsOn(APP)};
    CountDownLatch bothLocked = new CountDownLatch(2);
    Thread[] threads = new Thread[2];
    for (int i = 0; i < 2; i++) {
      int own = i;
      threads[i] =
          new Thread(
              () -> {
                synchronized (loaders[own]) {
                  bothLocked.countDown();
                  while (bothLocked.getCount() > 0) {
                    LockSupport.parkNanos(1000);
                  }
                  ClassLoader child =
                      own == 0
                          ? new TestLoaders.ChildFirst(new URL[0], loaders[1])
                          : new TestLoaders.Caching(new URL[0], loaders[0]);
                  child.getResource("locked");
                }
              });
      threads[i].start();
    }
    for (Thread thread : threads) {
      thread.join();
    }
  }

  static void names() {
    for (String name :
        new String[] {null, "", String.join("", Collections.nCopies(1 << 20, "n")), "lone\ud800"}) {
      System.out.println(
          Lookups.see(APP, "ClassLoader.getResource", name)
              + " "
              + Lookups.see(APP, "Class.getResourceAsStream", "x" + name));
    }
  }

  static void blockingLoader() throws IOException {
    System.out.println(new Blocking().getResource("blocking"));
  }

  /** Prints how many lookups reached the loader, on the way down to each stack overflow. */
  static void stackOverflow() {
    int[] made = {0};
    ClassLoader loader =
        new ClassLoader(null) {
          @Override
          public URL getResource(String name) {
            made[0]++;
            return name.equals("endless") ? getResource(name) : null;
          }
        };
    for (int round = 0; round < 3; round++) {
      try {
        descend(loader);
      } catch (StackOverflowError expected) {
        System.out.println("after " + APP.getResource("after-overflow"));
      }
    }
    System.err.println(made[0]);
    try {
      loader.getResource("endless");
    } catch (StackOverflowError expected) {
      System.out.println("after " + APP.getResource("after-overflow"));
    }
  }

  @SuppressWarnings("InfiniteRecursion")
  private static void descend(ClassLoader loader) {
    loader.getResource("deep");
    descend(loader);
  }

  static void outOfMemory() throws InterruptedException {
    List<Object> hoard = new ArrayList<>(100_000);
    ClassLoader greedy =
        new ClassLoader(APP) {
          @Override
          protected URL findResource(String name) {
            while (hoard.add(new byte[4096])) {}
            return null;
          }
        };
    Thread.sleep(1);
    try {
      greedy.getResource("greedy");
    } catch (OutOfMemoryError expected) {
      // Long enough for the agent's own threads to meet the full heap.
      Thread.sleep(200);
      hoard.clear();
    }
    System.out.println("after " + APP.getResource("after-memory"));
  }

  static void virtualThreads() throws Exception {
    ExecutorService threads =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    for (int i = 0; i < 100_000; i++) {
      threads.execute(() -> APP.getResource("virtual"));
    }
    threads.shutdown();
    System.out.println(threads.awaitTermination(1, TimeUnit.HOURS));
  }

  /** Prints how many of the loaders are still reachable afterwards. */
  static void throwawayLoaders() throws Exception {
    List<WeakReference<ClassLoader>> all = new ArrayList<>();
    for (int i = 0; i < 100_000; i++) {
      all.add(useOnce());
    }
    for (int tries = 0; tries < 50 && !all.isEmpty(); tries++) {
      System.gc();
      Thread.sleep(50);
      all.removeIf(loader -> loader.get() == null);
    }
    System.out.println(all.size());
  }

  /** Each loader is garbage at once, but what is known of it waits in the queues. */
  static void longClassPaths() throws IOException {
    URL[] roots = new URL[500];
    for (int i = 0; i < roots.length; i++) {
      Path folder = Paths.get(i == 0 ? "own" : "modules/library-" + i + "/target/classes");
      roots[i] = Files.createDirectories(folder).toUri().toURL();
    }
    int found = 0;
    for (int i = 0; i < 1500; i++) {
      found += new URLClassLoader(roots, null).getResource("a.txt") == null ? 0 : 1;
    }
    System.out.println(found);
  }

  private static WeakReference<ClassLoader> useOnce() throws IOException {
    ClassLoader loader = new URLClassLoader(Lookups.urls("own"), APP);
    loader.getResources("a.txt").nextElement();
    return new WeakReference<>(loader);
  }

  private static final class Initialiser {
    static final URL FOUND = Initialiser.class.getResource("/initialiser");
  }

  private static final class Blocking extends URLClassLoader {
    Blocking() throws IOException {
      super(Lookups.urls("own"));
    }

    private static Object forever() {
      while (true) {
        LockSupport.park();
      }
    }

    @Override
    public URL[] getURLs() {
      return (URL[]) forever();
    }

    @Override
    public String toString() {
      return (String) forever();
    }

    @Override
    public int hashCode() {
      return (Integer) forever();
    }

    @Override
    public boolean equals(Object other) {
      return (Boolean) forever();
    }
  }
}
