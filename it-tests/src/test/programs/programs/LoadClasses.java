package programs;

import java.io.IOException;
import java.util.Collections;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** Loads every class of the jar that its argument names, and prints the milliseconds that took. */
public final class LoadClasses {
  private LoadClasses() {}

  public static void main(String[] args) throws IOException {
    // One lookup, so that each tracer shows that it is at work.
    System.err.println(LoadClasses.class.getResource("none"));
    int loaded = 0;
    long start = System.nanoTime();
    try (JarFile jar = new JarFile(args[0])) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        try {
          if (entry.getName().endsWith(".class")) {
            Class.forName(
                entry.getName().replace(".class", "").replace('/', '.'),
                false,
                LoadClasses.class.getClassLoader());
            loaded++;
          }
        } catch (ClassNotFoundException | LinkageError needsAnotherJar) {
          // It was still read, and offered to the agent.
        }
      }
    }
    System.out.println((System.nanoTime() - start) / 1e6 + " " + loaded);
  }
}
