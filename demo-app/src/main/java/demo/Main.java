package demo;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Meets the classic surprises of resource lookup, one method each, and prints what it gets. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    relativeOrAbsolute();
    leadingSlash();
    rootFolder();
    twoCopies();
    childFirst();
    services();
  }

  /** A class resolves a name against its package, unless the name starts with a slash. */
  private static void relativeOrAbsolute() {
    show("next to the class", Main.class.getResource("banner.txt"));
    show("at the root, with no slash", Main.class.getResource("app.properties"));
  }

  /** A loader takes the same name with no slash. */
  private static void leadingSlash() {
    show("a slash on a loader", Main.class.getClassLoader().getResource("/app.properties"));
  }

  /** Both find a folder on the class path, and neither finds a jar. */
  private static void rootFolder() {
    show("the root, from a class", Main.class.getResource("/"));
    show("the root, from a loader", Main.class.getClassLoader().getResource(""));
  }

  /** The parent is asked first, so the plugin gets the application's copy and not its own. */
  private static void twoCopies() throws IOException {
    try (URLClassLoader plugin = new URLClassLoader(pluginRoots())) {
      show("the plugin's settings", plugin.getResource("app.properties"));
    }
  }

  private static void childFirst() throws IOException {
    try (URLClassLoader plugin = new ChildFirstLoader(pluginRoots())) {
      show("the same, child first", plugin.getResource("app.properties"));
    }
  }

  private static void services() {
    for (Greeter greeter : ServiceLoader.load(Greeter.class)) {
      show("a service", greeter.greeting());
    }
  }

  /** The build puts the plugin's folder beside this program's jar and its classes folder. */
  private static URL[] pluginRoots() throws IOException {
    try {
      File home = new File(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return new URL[] {new File(home.getParentFile(), "plugin").toURI().toURL()};
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }

  private static void show(String what, @Nullable Object result) {
    System.out.println(what + ": " + result);
  }
}
