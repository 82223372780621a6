package programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.NoSuchElementException;

/** Loaders that answer in ways of their own, with one lookup on each; prints what it saw. */
public final class OwnWays {
  private OwnWays() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Covariant covariant = new Covariant();
    System.out.println(covariant.getResourceAsStream("narrow.txt").available());
    System.out.println(Lookups.see(covariant, "ClassLoader.getResourceAsStream", "bridged.txt"));
    Nothing nothing = covariant.getResources("nothing.txt");
    System.out.println(nothing.hasMoreElements());

    ClassLoader sibling = new TestLoaders.ParentFirst(Lookups.urls("own"), null);
    Importing importing = new Importing(sibling);
    System.out.println(Lookups.see(importing, "ClassLoader.getResourceAsStream", "imported.txt"));
    System.out.println(Lookups.see(importing, "ClassLoader.getResources", "listed.txt"));

    // With so many roots, one reading of them is reused for a long while.
    OddLoaders.Growing growing = new OddLoaders.Growing();
    URL absent = Lookups.urls("absent.jar")[0];
    for (int i = 0; i < 3000; i++) {
      growing.add(URI.create(absent + "." + i).toURL());
    }
    for (int i = 0; i < 10; i++) {
      growing.add(Lookups.urls("own/" + i)[0]);
      System.out.println(growing.getResource("grown" + i + ".txt") != null);
      Thread.sleep(20);
    }

    Thread.currentThread().setName("polling ftp://ann:hunter2@127.0.0.1/in");
    System.out.println(sibling.getResource("thread.txt"));
  }

  /** Calls through this type pass none of ClassLoader's signatures. */
  static final class Covariant extends ClassLoader {
    @Override
    public ByteArrayInputStream getResourceAsStream(String name) {
      return new ByteArrayInputStream(name.getBytes(UTF_8));
    }

    @Override
    public Nothing getResources(String name) {
      return new Nothing();
    }
  }

  @SuppressWarnings("JdkObsolete")
  static final class Nothing implements Enumeration<URL> {
    @Override
    public boolean hasMoreElements() {
      return false;
    }

    @Override
    public URL nextElement() {
      throw new NoSuchElementException();
    }
  }

  /** It searches by asking another loader, and makes its list of that one answer. */
  static final class Importing extends ClassLoader {
    private final ClassLoader exporter;

    Importing(ClassLoader exporter) {
      super(null);
      this.exporter = exporter;
    }

    @Override
    protected URL findResource(String name) {
      return exporter.getResource(name);
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
      return Collections.enumeration(Collections.singleton(findResource(name)));
    }
  }
}
