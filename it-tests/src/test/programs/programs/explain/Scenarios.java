package programs.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.ResourceBundle;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;

/**
 * Runs many small programs in one JVM, each in its own loader and on a thread of its name. A line
 * of the list has the name, the class, the loader's roots and its parent's, separated by tabs.
 */
public final class Scenarios {
  private static final List<ClassLoader> KEPT = new ArrayList<>();

  private Scenarios() {}

  public static void main(String[] args) throws Exception {
    for (String line : Files.readAllLines(Paths.get(args[0]))) {
      String[] part = line.split("\t", -1);
      ClassLoader parent = Scenarios.class.getClassLoader();
      ClassLoader loader = loader(part[2], part[3].isEmpty() ? parent : loader(part[3], parent));
      KEPT.add(loader);
      Callable<?> program = (Callable<?>) loader.loadClass(part[1]).getConstructor().newInstance();
      Thread thread =
          new Thread(() -> System.out.println(part[0] + "\t" + result(program)), part[0]);
      thread.setContextClassLoader(loader);
      thread.start();
      thread.join();
    }
  }

  private static ClassLoader loader(String roots, ClassLoader parent) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (String root : roots.split(" ", -1)) {
      urls.add(URI.create(root).toURL());
    }
    return new URLClassLoader(urls.toArray(new URL[0]), parent);
  }

  /** What a file holds, or "null", or the name of an exception. */
  private static String result(Callable<?> program) {
    try {
      Object result = program.call();
      if (result instanceof ResourceBundle) {
        return ((ResourceBundle) result).getString("key");
      } else if (result instanceof Enumeration) {
        return Collections.list((Enumeration<?>) result).size() + " listed";
      } else if (result instanceof ServiceLoader) {
        return ((ServiceLoader<?>) result).iterator().hasNext() ? "provider" : "null";
      }
      return firstLine(result instanceof URL ? ((URL) result).openStream() : result);
    } catch (Exception e) {
      return e.getClass().getSimpleName();
    }
  }

  private static String firstLine(Object result) throws IOException {
    return result instanceof InputStream
        ? new BufferedReader(new InputStreamReader((InputStream) result, UTF_8)).readLine()
        : String.valueOf(result);
  }
}
