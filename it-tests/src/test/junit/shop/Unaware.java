package shop;

import org.junit.jupiter.api.Test;

/** Knows nothing of restrace. */
class Unaware {
  @Test
  void clean() throws InterruptedException {
    Files.get("only.txt");
    Thread.sleep(100);
  }

  @Test
  void slip() {
    Files.get("/only.txt");
  }

  @Test
  void excused() {
    Files.get("/twice.xml");
  }

  @Test
  void crash() {
    Files.get("absent.txt").getPath();
  }
}
