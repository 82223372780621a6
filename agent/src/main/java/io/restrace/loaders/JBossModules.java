package io.restrace.loaders;

import io.restrace.jvm.Reflect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** JBoss Modules, as in WildFly: a module's loader looks a name up in an index of its imports. */
final class JBossModules extends LoaderKind {
  @Override
  boolean describes(Class<?> type) {
    return Reflect.extendsNamed(type, "org.jboss.modules.ModuleClassLoader");
  }

  @Override
  List<Site> sites() {
    return Collections.singletonList(
        Site.of(
            "org/jboss/modules/ModuleClassLoader",
            "loadResourceLocal(Ljava/lang/String;)Ljava/util/List;",
            Site.Role.SEARCH,
            null));
  }

  @Override
  String label(Object loader) throws ReflectiveOperationException {
    return "module:" + Reflect.follow(loader, "getModule().getName()");
  }

  @Override
  List<String> roots(Object loader) throws ReflectiveOperationException {
    List<String> roots = new ArrayList<>();
    for (Object root : (Object[]) Reflect.follow(loader, "getResourceLoaders()")) {
      roots.add(Roots.plain(Reflect.follow(root, "getLocation()").toString()));
    }
    return roots;
  }

  @Override
  boolean followsManifests() {
    return false;
  }

  @Override
  @Nullable Object locationOf(Object resources) throws ReflectiveOperationException {
    List<?> found = (List<?>) resources;
    return found.isEmpty() ? null : Reflect.follow(found.get(0), "getURL()");
  }
}
