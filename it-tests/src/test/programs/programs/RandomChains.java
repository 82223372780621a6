package programs;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.util.Random;

/**
 * Makes seeded lookups on seeded chains of loaders, over the roots in its folder. For each it
 * prints what it saw and which of its own loaders searched, by their place in the chain's class
 * names.
 */
public final class RandomChains {
  private static final String[] ROOTS = {"one", "two dir", "three.jar", "four.jar"};
  private static final String[] PARTS = {
    "a", "b", "x.txt", "y.txt", "X.txt", "s p.txt", "..", ".", "", "%20", "a\\x.txt", "#", "?", "é"
  };
  private static final String[] REAL = {"x.txt", "a/x.txt", "a/y.txt", "b/s p.txt", "a", "a/"};
  private static final String[] APIS = {
    "ClassLoader.getResource",
    "ClassLoader.getResourceAsStream",
    "ClassLoader.getResources",
    "Class.getResource",
    "Class.getResourceAsStream",
    "ClassLoader.getSystemResource"
  };

  private RandomChains() {}

  public static void main(String[] args) throws IOException {
    Random random = new Random(Long.parseLong(args[0]));
    PrintStream out = new PrintStream(System.out, false, "UTF-8");
    for (int chain = 0; chain < 60; chain++) {
      ClassLoader loader = RandomChains.class.getClassLoader();
      for (int depth = random.nextInt(4); depth >= 0; depth--) {
        loader = loader(random, loader);
      }
      for (int i = 0; i < 25; i++) {
        TestLoaders.SEARCHED.clear();
        String seen = Lookups.see(loader, APIS[random.nextInt(APIS.length)], name(random));
        StringBuilder searched = new StringBuilder();
        for (ClassLoader searcher : TestLoaders.SEARCHED) {
          searched.append(searcher.getClass().getSimpleName()).append(' ');
        }
        out.println(searched + "| " + seen);
      }
    }
    out.flush();
  }

  private static ClassLoader loader(Random random, ClassLoader parent) throws IOException {
    URL[] roots =
        Lookups.urls(ROOTS[random.nextInt(ROOTS.length)], ROOTS[random.nextInt(ROOTS.length)]);
    switch (random.nextInt(5)) {
      case 0:
        return new TestLoaders.ParentFirst(roots, parent);
      case 1:
        return new TestLoaders.ChildFirst(roots, parent);
      case 2:
        return new TestLoaders.Caching(roots, parent);
      case 3:
        return new TestLoaders.FindOnly(new File(ROOTS[random.nextInt(2)]), parent);
      default:
        return new TestLoaders.HandsOn(parent);
    }
  }

  private static String name(Random random) {
    if (random.nextBoolean()) {
      return (random.nextInt(4) == 0 ? "/" : "") + REAL[random.nextInt(REAL.length)];
    }
    StringBuilder name = new StringBuilder(PARTS[random.nextInt(PARTS.length)]);
    for (int more = random.nextInt(3); more > 0; more--) {
      name.append('/').append(PARTS[random.nextInt(PARTS.length)]);
    }
    // Nothing may climb out of the test's folder.
    return name.toString().replace("../..", "..");
  }
}
