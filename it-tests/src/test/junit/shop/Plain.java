package shop;

import io.restrace.test.ResourceLookups;

/** The API with no JUnit on the class path. */
public class Plain {
  public static void main(String[] args) {
    Files.get("before.txt");
    ResourceLookups lookups = ResourceLookups.record();
    Files.get("only.txt");
    lookups.close();
    Files.get("after.txt");
    lookups.assertThat("only.txt").wasFound().from("shop-config*.jar").isNotShadowing();
    lookups.assertThat("before.txt").wasNeverRequested();
    lookups.assertThat("after.txt").wasNeverRequested();
    lookups.assertNoWarnings();
    System.out.println("passed");
  }
}
