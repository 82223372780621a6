package programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Enumeration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** One lookup of its own name on each kind of loader; prints "name=what it saw". */
public final class OddLoaders {
  private static final ClassLoader APP = OddLoaders.class.getClassLoader();

  private OddLoaders() {}

  public static void main(String[] args) throws IOException {
    URL[] own = Lookups.urls("own");
    show(new TestLoaders.ParentFirst(own, APP), "ClassLoader.getResource", "parent-first.txt");
    show(
        new TestLoaders.ChildFirst(own, APP), "ClassLoader.getResourceAsStream", "child-first.txt");
    ClassLoader caching = new TestLoaders.Caching(own, APP);
    show(caching, "ClassLoader.getResource", "cached.txt");
    show(caching, "ClassLoader.getResourceAsStream", "cached.txt");
    show(
        new TestLoaders.FindOnly(new File("own"), APP),
        "ClassLoader.getResourceAsStream",
        "find-only.txt");
    show(new TestLoaders.HandsOn(APP), "ClassLoader.getResource", "handed-on.txt");
    show(new TestLoaders.HandsOn(new Throwing()), "ClassLoader.getResource", "throwing.txt");
    show(new Prefixing(), "ClassLoader.getResourceAsStream", "inner.txt");
    show(new InMemory(), "ClassLoader.getResourceAsStream", "memory.txt");
    show(new Dangling(), "ClassLoader.getResourceAsStream", "dangling.txt");
    show(new URLClassLoader(own), "URLClassLoader.findResource", "direct.txt");
    show(new URLClassLoader(own), "URLClassLoader.findResources", "directs.txt");
    URLClassLoader closed = new URLClassLoader(own);
    closed.close();
    show(closed, "ClassLoader.getResource", "closed.txt");
    Growing growing = new Growing();
    show(growing, "ClassLoader.getResource", "before.txt");
    growing.add(own[0]);
    show(growing, "ClassLoader.getResource", "after.txt");
    overHttp();
    enumerations(own);
    System.out.println(
        "stream=" + new InMemory().getResourceAsStream("own-stream.txt").getClass().getName());
  }

  @SuppressWarnings("AddressSelection")
  private static void overHttp() throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    List<String> requests = new CopyOnWriteArrayList<>();
    server.createContext(
        "/",
        exchange -> {
          requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI());
          boolean head = exchange.getRequestMethod().equals("HEAD");
          exchange.sendResponseHeaders(
              exchange.getRequestURI().getPath().endsWith("/http.txt") ? 200 : 404, head ? -1 : 0);
          if (!head) {
            exchange.getResponseBody().write("remote".getBytes(UTF_8));
          }
          exchange.close();
        });
    server.start();
    URL root =
        URI.create("http://ann:hunter2@127.0.0.1:" + server.getAddress().getPort() + "/lib/")
            .toURL();
    ClassLoader remote = new TestLoaders.ParentFirst(new URL[] {root}, APP);
    show(remote, "ClassLoader.getResourceAsStream", "http.txt");
    show(remote, "ClassLoader.getResource", "http-miss.txt");
    server.stop(0);
    System.out.println("requests=" + requests);
  }

  private static void enumerations(URL[] own) throws IOException {
    Counting counting = (Counting) new Endless(own[0]).getResources("endless.txt");
    counting.nextElement();
    counting.nextElement();
    System.out.println("taken=" + counting.calls);
    Enumeration<URL> partly = new TestLoaders.ParentFirst(own, APP).getResources("partly.txt");
    System.out.println("partly.txt=" + partly.nextElement());
    show(new TestLoaders.ChildFirst(own, APP), "ClassLoader.getResources", "all.txt");
    show(new Endless(null), "ClassLoader.getResources", "null-enumeration.txt");
    show(new Endless(null), "ClassLoader.getResources", "breaking.txt");
  }

  private static void show(ClassLoader loader, String api, String name) {
    System.out.println(name + "=" + Lookups.see(loader, api, name));
  }

  static final class Throwing extends ClassLoader {
    @Override
    protected URL findResource(String name) {
      throw new IllegalStateException("no way");
    }

    @Override
    public String toString() {
      throw new AssertionError("toString");
    }

    @Override
    public int hashCode() {
      throw new AssertionError("hashCode");
    }

    @Override
    public boolean equals(Object other) {
      throw new AssertionError("equals");
    }
  }

  static final class Prefixing extends ClassLoader {
    @Override
    public InputStream getResourceAsStream(String name) {
      return getParent().getResourceAsStream("prefix/" + name);
    }
  }

  /** Passes over its parent's copy, so that copy's URL would be a lie. */
  static final class InMemory extends ClassLoader {
    @Override
    public InputStream getResourceAsStream(String name) {
      boolean parentHasIt = getParent().getResource(name) != null;
      return new ByteArrayInputStream(("memory " + parentHasIt).getBytes(UTF_8)) {};
    }
  }

  static final class Dangling extends ClassLoader {
    @Override
    protected URL findResource(String name) {
      try {
        return Lookups.urls("gone/" + name)[0];
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  static final class Growing extends URLClassLoader {
    Growing() {
      super(new URL[0]);
    }

    void add(URL root) {
      addURL(root);
    }

    @Override
    public URL[] getURLs() {
      throw new AssertionError("getURLs");
    }
  }

  static final class Endless extends ClassLoader {
    private final URL url;

    Endless(URL url) {
      this.url = url;
    }

    @Override
    public Enumeration<URL> getResources(String name) {
      return name.startsWith("null") ? null : new Counting(url);
    }
  }

  /** An enumeration of the application's own class, which it casts to. */
  @SuppressWarnings("JdkObsolete")
  static final class Counting implements Enumeration<URL> {
    private final URL url;
    int calls;

    Counting(URL url) {
      this.url = url;
    }

    @Override
    public boolean hasMoreElements() {
      calls++;
      return true;
    }

    @Override
    public URL nextElement() {
      calls++;
      if (url == null) {
        throw new IllegalStateException("broken");
      }
      return url;
    }
  }
}
