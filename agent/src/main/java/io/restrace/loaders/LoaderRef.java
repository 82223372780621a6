package io.restrace.loaders;

import io.restrace.event.Loader;
import io.restrace.event.Secrets;
import io.restrace.jvm.Jvm;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a loader without keeping it alive. The application's threads only pass these around;
 * the agent's threads turn them into {@link Loader} values.
 */
public final class LoaderRef {
  /** A description is reused for this many times what it took to make: at most 2% of a thread. */
  private static final int REUSE_FACTOR = 50;

  private final Loaders loaders;
  private final @Nullable WeakReference<Object> weak;
  private final LoaderKind kind;

  /** Holds a new loader until it is described, or a short-lived one would go unnamed. */
  @SuppressWarnings("UnusedVariable")
  private @Nullable Object pin;

  private int id = -1;
  private @Nullable LoaderRef parent;
  private @Nullable List<String> declaredRoots;
  private @Nullable Loader described;
  private RootTable rootTable = new RootTable(Collections.emptyList());
  private long checkedAt;
  private long reuseNanos;

  LoaderRef(Loaders loaders, @Nullable Object loader, LoaderKind kind) {
    this.loaders = loaders;
    this.weak = loader == null ? null : new WeakReference<>(loader);
    this.pin = loader;
    this.kind = kind;
  }

  boolean isAlive() {
    return weak == null || weak.get() != null;
  }

  public boolean isClosed() {
    Object loader = weak == null ? null : weak.get();
    try {
      return loader != null && kind.isClosed(loader);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      return false;
    }
  }

  public @Nullable String streamOrigin(String name, Object stream) {
    Object loader = weak == null ? null : weak.get();
    try {
      return loader == null ? null : kind.streamOrigin(loader, name, stream);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      return null;
    }
  }

  /** The root that a URL from this loader lies in, as of the last description. */
  public synchronized @Nullable String rootOf(String url, @Nullable String name) {
    return rootTable.find(url, name);
  }

  /**
   * The loader as it was at about {@code now} (a {@code nanoTime}); the same value if unchanged.
   */
  public synchronized Loader describe(long now) {
    Loader last = described;
    if (last != null && now - checkedAt <= reuseNanos) {
      return last;
    }
    Object loader = weak == null ? null : weak.get();
    pin = null;
    if (last != null && weak != null && loader == null) {
      return last;
    }
    if (last == null && loader instanceof ClassLoader) {
      parent = loaders.ref(((ClassLoader) loader).getParent());
    }
    Loader parentNow = parent == null ? null : parent.describe(now);
    long start = System.nanoTime();
    String label = label(loader);
    List<String> declared = declaredRoots(loader);
    checkedAt = System.nanoTime();
    // A first reading is slow for reasons that do not recur.
    reuseNanos = last == null ? 0 : Math.min((checkedAt - start) * REUSE_FACTOR, 1_000_000_000);
    if (last != null
        && last.parent == parentNow
        && last.label.equals(label)
        && Objects.equals(declared, declaredRoots)) {
      return last;
    }
    declaredRoots = declared;
    described = build(loader, label, parentNow, declared);
    return described;
  }

  private Loader build(
      @Nullable Object loader,
      String label,
      @Nullable Loader parentNow,
      @Nullable List<String> declared) {
    Map<String, String> modules =
        loader == null || loader instanceof ClassLoader
            ? Jvm.CURRENT.modulesOf((ClassLoader) loader)
            : Collections.emptyMap();
    List<String> roots = null;
    if (declared != null || !modules.isEmpty()) {
      // A loader searches its named modules before its class path.
      roots = new ArrayList<>(modules.keySet());
      if (declared != null) {
        for (String root :
            kind.followsManifests() ? loaders.manifests.expand(declared, loaders) : declared) {
          roots.add(Secrets.mask(root));
        }
      }
      rootTable = new RootTable(roots);
    }
    if (id < 0) {
      id = loaders.nextId();
    }
    return new Loader(
        id, label, loader == null ? null : loader.getClass().getName(), parentNow, roots, modules);
  }

  private @Nullable List<String> declaredRoots(@Nullable Object loader) {
    try {
      if (loader == null) {
        return Roots.of(Jvm.CURRENT.classPathOf(null));
      }
      try {
        return kind.roots(loader);
      } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
        return declaredRoots != null ? declaredRoots : LoaderKind.GENERAL.roots(loader);
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      return null;
    }
  }

  private String label(@Nullable Object loader) {
    if (loader == null) {
      return "bootstrap";
    }
    try {
      String label = kind.label(loader);
      if (label != null) {
        return label;
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      // An unknown version of the server, or a loader that is stopped: it keeps or gets a name.
    }
    if (described != null) {
      return described.label;
    }
    return loader == ClassLoader.getSystemClassLoader()
        ? "system"
        : loaders.numbered(plainName(loader));
  }

  private static String plainName(Object loader) {
    String name = loader instanceof ClassLoader ? Jvm.CURRENT.nameOf((ClassLoader) loader) : null;
    if (name != null) {
      return Secrets.mask(name);
    }
    // Not getSimpleName, which loads the enclosing class.
    String type = loader.getClass().getName();
    type = type.substring(type.lastIndexOf('.') + 1);
    String nested = type.substring(type.lastIndexOf('$') + 1);
    return nested.isEmpty() || Character.isDigit(nested.charAt(0)) ? type : nested;
  }
}
