package io.restrace.loaders;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The kinds that restrace knows. Adding a server is adding a class to this list. */
final class LoaderKinds {
  static final List<LoaderKind> PARTICULAR =
      Collections.unmodifiableList(
          Arrays.asList(
              new Jdk(),
              new Layer(),
              new Tomcat6(),
              new Tomcat(),
              new TomcatCommon(),
              new Resin(),
              new Jetty(),
              new SpringBoot(),
              new JBossModules(),
              new Felix(),
              new MavenRealm()));

  private LoaderKinds() {}

  static LoaderKind of(Class<?> type) {
    for (LoaderKind kind : PARTICULAR) {
      if (kind.describes(type)) {
        return kind;
      }
    }
    return LoaderKind.GENERAL;
  }
}
