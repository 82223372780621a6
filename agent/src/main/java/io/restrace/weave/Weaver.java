package io.restrace.weave;

import io.restrace.jvm.Privileged;
import io.restrace.jvm.Self;
import io.restrace.loaders.Site;
import io.restrace.loaders.Sites;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.security.PrivilegedAction;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Weaves the classes that are loaded already and those to come, and can restore them all. */
public final class Weaver implements ClassFileTransformer {
  private final Instrumentation instrumentation;
  private final Site[] sites;
  private final Set<String> owners = new HashSet<>();
  private final ClassScan scan;
  private final ClassRewriter rewriter;
  private final Consumer<String> problems;
  private final Set<String> woven = Collections.newSetFromMap(new ConcurrentHashMap<>());
  private final ClassLoader self = Self.loader();

  /** {@code problems} hears of each class that cannot be woven, on the thread that loads it. */
  public Weaver(Instrumentation instrumentation, Site[] sites, Consumer<String> problems) {
    this.instrumentation = instrumentation;
    this.sites = sites;
    this.problems = problems;
    for (Site site : sites) {
      if (site.owner != null) {
        owners.add(site.owner);
      }
    }
    scan = new ClassScan(sites);
    rewriter = new ClassRewriter(sites);
  }

  public void install() {
    // A class that is first needed inside a transformer is not offered to it.
    Class<?> unused = URLClassLoader.class;
    instrumentation.addTransformer(this, true);
    List<Class<?>> loaded = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (mayDeclareSite(type) && !woven.contains(type.getName())) {
        loaded.add(type);
      }
    }
    retransform(loaded);
  }

  /** Restores the original bytecode. */
  public void uninstall() {
    instrumentation.removeTransformer(this);
    List<Class<?>> changed = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (woven.contains(type.getName())) {
        changed.add(type);
      }
    }
    retransform(changed);
    woven.clear();
  }

  /** The names of the classes that hold advice. */
  public List<String> wovenClasses() {
    return new ArrayList<>(new TreeSet<>(woven));
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] file) {
    if (loader == self) {
      return null;
    }
    try {
      boolean enumerations = !Sites.isWrapped(loader, name);
      if (!owners.contains(name) && !scan.declaresSite(file, enumerations)) {
        return null;
      }
      return Privileged.call(
          new PrivilegedAction<byte @Nullable []>() {
            @Override
            public byte @Nullable [] run() {
              return rewriter.rewrite(file, enumerations, woven);
            }
          });
    } catch (Throwable t) {
      // The JVM would swallow this.
      report(String.valueOf(name).replace('/', '.'), t);
      return null;
    }
  }

  private boolean mayDeclareSite(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    if (loader == self || type == self.getClass() || type.isInterface() || type.isArray()) {
      return false;
    }
    boolean candidate = owners.contains(type.getName().replace('.', '/'));
    if (!candidate && ClassLoader.class.isAssignableFrom(type)) {
      candidate = loader != null || declaresSiteName(type);
    } else if (!candidate) {
      candidate =
          Enumeration.class.isAssignableFrom(type) && !Sites.isWrapped(loader, type.getName());
    }
    return candidate && instrumentation.isModifiableClass(type);
  }

  /** For the JDK's classes only: reflection loads the types in signatures. */
  private boolean declaresSiteName(Class<?> type) {
    for (Method method : type.getDeclaredMethods()) {
      for (Site site : sites) {
        if (site.method.equals(method.getName())) {
          return true;
        }
      }
    }
    return false;
  }

  private void retransform(List<Class<?>> types) {
    try {
      if (!types.isEmpty()) {
        instrumentation.retransformClasses(types.toArray(new Class<?>[0]));
      }
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
      if (types.size() == 1) {
        woven.remove(types.get(0).getName());
        report(types.get(0).getName(), e);
        return;
      }
      // One bad class fails its whole batch.
      retransform(types.subList(0, types.size() / 2));
      retransform(types.subList(types.size() / 2, types.size()));
    }
  }

  private void report(String className, Throwable cause) {
    problems.accept(
        "could not weave " + className + ", so its part in lookups is not traced: " + cause);
  }
}
