import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;

/** Runs {@code Plain} in a loader of its own, as some test runners do. */
public class Isolating {
  public static void main(String[] jars) throws Exception {
    URL[] urls = new URL[jars.length];
    for (int i = 0; i < jars.length; i++) {
      urls[i] = new File(jars[i]).toURI().toURL();
    }
    ClassLoader loader = new URLClassLoader(urls, ClassLoader.getSystemClassLoader().getParent());
    loader.loadClass("shop.Plain").getMethod("main", String[].class).invoke(null, (Object) jars);
  }
}
