package programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/**
 * Makes the lookups that its arguments name, an API and a name each, and prints what it saw.
 * "(null)" stands for a null name.
 */
public final class Lookups {
  private Lookups() {}

  public static void main(String[] args) {
    for (int i = 0; i < args.length; i += 2) {
      System.out.println(
          see(
              Lookups.class.getClassLoader(),
              args[i],
              args[i + 1].equals("(null)") ? null : args[i + 1]));
    }
  }

  /** A URL, a list of them, a stream's content on one line, "null", or "threw X". */
  static String see(ClassLoader loader, String api, String name) {
    try {
      Object result = lookUp(loader, api, name);
      return result instanceof InputStream ? read((InputStream) result) : String.valueOf(result);
    } catch (IOException | RuntimeException e) {
      return "threw " + e.getClass().getName();
    }
  }

  private static Object lookUp(ClassLoader loader, String api, String name) throws IOException {
    switch (api) {
      case "Class.getResource":
        return Lookups.class.getResource(name);
      case "Class.getResourceAsStream":
        return Lookups.class.getResourceAsStream(name);
      case "Object.getResource":
        return Object.class.getResource(name);
      case "ClassLoader.getResource":
        return loader.getResource(name);
      case "ClassLoader.getResources":
        return list(loader.getResources(name));
      case "ClassLoader.getResourceAsStream":
        return loader.getResourceAsStream(name);
      case "ClassLoader.getSystemResource":
        return ClassLoader.getSystemResource(name);
      case "ClassLoader.getSystemResources":
        return list(ClassLoader.getSystemResources(name));
      case "ClassLoader.getSystemResourceAsStream":
        return ClassLoader.getSystemResourceAsStream(name);
      case "URLClassLoader.findResource":
        return ((URLClassLoader) loader).findResource(name);
      case "URLClassLoader.findResources":
        return list(((URLClassLoader) loader).findResources(name));
      default:
        throw new AssertionError(api);
    }
  }

  private static List<URL> list(Enumeration<URL> urls) {
    return urls == null ? null : Collections.list(urls);
  }

  static String read(InputStream stream) throws IOException {
    try (InputStream in = stream) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      for (int b = in.read(); b >= 0; b = in.read()) {
        bytes.write(b == '\n' ? ' ' : b);
      }
      return "bytes:" + new String(bytes.toByteArray(), UTF_8).trim();
    }
  }

  static URL[] urls(String... paths) throws IOException {
    URL[] urls = new URL[paths.length];
    for (int i = 0; i < paths.length; i++) {
      urls[i] = new File(paths[i]).getCanonicalFile().toURI().toURL();
    }
    return urls;
  }
}
