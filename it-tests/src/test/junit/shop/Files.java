package shop;

import java.net.URL;

final class Files {
  private Files() {}

  static URL get(String name) {
    return Files.class.getClassLoader().getResource(name);
  }
}
