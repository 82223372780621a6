package demo;

import java.net.URL;
import java.net.URLClassLoader;
import org.jspecify.annotations.Nullable;

/** Looks in its own roots before it asks its parent, as a web application's loader does. */
final class ChildFirstLoader extends URLClassLoader {
  ChildFirstLoader(URL[] roots) {
    super(roots);
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL own = findResource(name);
    return own != null ? own : getParent().getResource(name);
  }
}
