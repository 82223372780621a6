package programs;

import java.lang.management.ManagementFactory;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;

/**
 * Looks up distinct names: THREADS, NAMES in all, and how many times to print the live heap in
 * bytes on the way. Its loader has no parent, as the JDK's own cache every name that they miss.
 */
public final class DistinctNames {
  private DistinctNames() {}

  public static void main(String[] args) throws InterruptedException {
    int threads = Integer.parseInt(args[0]);
    int readings = Integer.parseInt(args[2]);
    int each = Integer.parseInt(args[1]) / threads / readings;
    ClassLoader loader =
        new ClassLoader(null) {
          @Override
          public URL getResource(String name) {
            return null;
          }
        };
    for (int reading = 0; reading < readings; reading++) {
      List<Thread> running = new ArrayList<>();
      for (int t = 0; t < threads; t++) {
        String prefix = "names/" + reading + "/" + t + "/";
        running.add(
            new Thread(
                () -> {
                  for (int i = 0; i < each; i++) {
                    loader.getResource(prefix + i);
                  }
                }));
        running.get(t).start();
      }
      for (Thread thread : running) {
        thread.join();
      }
      System.gc();
      System.out.println(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    }
  }
}
