package io.restrace.loaders;

/** The loader of a Spring Boot executable jar. */
final class SpringBoot extends LoaderKind {
  @Override
  boolean describes(Class<?> type) {
    return type.getName().startsWith("org.springframework.boot.loader.")
        && type.getName().contains(".Launched");
  }

  @Override
  String label(Object loader) {
    return "spring-boot";
  }
}
