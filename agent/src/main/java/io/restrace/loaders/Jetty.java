package io.restrace.loaders;

import io.restrace.jvm.Reflect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Jetty's web application loaders, and its web roots from version 12. */
final class Jetty extends LoaderKind {
  private static final String[] ENVIRONMENTS = {"ee10", "ee11"};

  @Override
  boolean describes(Class<?> type) {
    for (Class<?> at = type; at != null; at = at.getSuperclass()) {
      String name = at.getName();
      if (name.startsWith("org.eclipse.jetty.")
          && (name.endsWith(".WebAppClassLoader")
              || name.endsWith("$ServletContextApi")
              || name.endsWith("$APIContext"))) {
        return true;
      }
    }
    return false;
  }

  @Override
  List<Site> sites() {
    List<Site> sites = new ArrayList<>();
    for (String environment : ENVIRONMENTS) {
      String api =
          "org/eclipse/jetty/" + environment + "/servlet/ServletContextHandler$ServletContextApi";
      sites.addAll(Site.ofServletContext(api, Site.Role.SEARCH));
      sites.addAll(
          Site.ofServletContext(
              "org/eclipse/jetty/" + environment + "/webapp/WebAppContext$ServletApiContext",
              Site.Role.SEARCH));
      sites.add(
          Site.of(
              api,
              "getJettyResource(Ljava/lang/String;)Lorg/eclipse/jetty/util/resource/Resource;",
              Site.Role.HELP,
              null));
    }
    for (String environment : new String[] {"ee8", "ee9"}) {
      sites.addAll(
          Site.ofServletContext(
              "org/eclipse/jetty/" + environment + "/nested/ContextHandler$APIContext",
              Site.Role.SEARCH));
      sites.addAll(
          Site.ofServletContext(
              "org/eclipse/jetty/" + environment + "/webapp/WebAppContext$Context",
              Site.Role.SEARCH));
    }
    return sites;
  }

  @Override
  String label(Object loader) throws ReflectiveOperationException {
    return webLabel(
        loader,
        Reflect.follow(
            loader,
            loader instanceof ClassLoader ? "_context.getContextPath()" : "getContextPath()"));
  }

  @Override
  @Nullable List<String> roots(Object loader) throws ReflectiveOperationException {
    if (loader instanceof ClassLoader) {
      return super.roots(loader);
    }
    List<String> roots = new ArrayList<>();
    for (Object base :
        (Iterable<?>) Reflect.follow(loader, "getContextHandler().getBaseResource()")) {
      roots.add(Roots.plain(Reflect.follow(base, "getURI()").toString()));
    }
    return roots;
  }

  @Override
  Object locationOf(Object resource) throws ReflectiveOperationException {
    return Roots.plain(Reflect.follow(resource, "getURI()").toString());
  }
}
