package programs;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Loaders of the kinds that applications write. Those that search say so in {@link #SEARCHED}. */
final class TestLoaders {
  /** The oracle for a path: who searched their own roots, in order. */
  static final List<ClassLoader> SEARCHED = new ArrayList<>();

  private TestLoaders() {}

  static class ParentFirst extends URLClassLoader {
    ParentFirst(URL[] roots, ClassLoader parent) {
      super(roots, parent);
    }

    @Override
    public URL findResource(String name) {
      SEARCHED.add(this);
      return super.findResource(name);
    }

    @Override
    public Enumeration<URL> findResources(String name) throws IOException {
      SEARCHED.add(this);
      return super.findResources(name);
    }
  }

  static final class ChildFirst extends ParentFirst {
    ChildFirst(URL[] roots, ClassLoader parent) {
      super(roots, parent);
    }

    @Override
    public URL getResource(String name) {
      URL own = findResource(name);
      return own != null ? own : getParent().getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
      List<URL> all = Collections.list(findResources(name));
      all.addAll(Collections.list(getParent().getResources(name)));
      return Collections.enumeration(all);
    }
  }

  static final class Caching extends ParentFirst {
    private final Map<String, URL> cache = new HashMap<>();

    Caching(URL[] roots, ClassLoader parent) {
      super(roots, parent);
    }

    @Override
    public URL getResource(String name) {
      if (cache.containsKey(name)) {
        SEARCHED.add(this);
      } else {
        cache.put(name, super.getResource(name));
      }
      return cache.get(name);
    }
  }

  /** No URLClassLoader, and with nothing but findResource. */
  static final class FindOnly extends ClassLoader {
    private final File folder;

    FindOnly(File folder, ClassLoader parent) {
      super(parent);
      this.folder = folder;
    }

    @Override
    protected URL findResource(String name) {
      SEARCHED.add(this);
      try {
        File file = new File(folder, name);
        return file.isFile() ? file.getCanonicalFile().toURI().toURL() : null;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** It has no place of its own to look. */
  static final class HandsOn extends ClassLoader {
    HandsOn(ClassLoader parent) {
      super(parent);
    }
  }
}
