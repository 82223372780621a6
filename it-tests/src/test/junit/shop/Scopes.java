package shop;

import io.restrace.test.ResourceLookups;
import io.restrace.test.TraceResources;
import java.net.URL;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestInstancePostProcessor;

/** Which lookups a test sees. */
@TraceResources(failOnWarning = true)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class Scopes {
  private static ResourceLookups stale;

  static {
    Files.get("static.txt");
  }

  Scopes() {
    Files.get("constructor.txt");
  }

  @BeforeAll
  static void setUp() {
    Files.get("/only.txt");
  }

  @BeforeEach
  void each(TestInfo test) {
    Files.get(test.getTestMethod().get().getName());
  }

  @Test
  @Order(1)
  void badFirstGetsTheSetUpsWarning(ResourceLookups lookups) {
    stale = lookups;
  }

  @Test
  @Order(2)
  void second(ResourceLookups lookups) {
    lookups.assertThat("static.txt").wasNotFound();
    lookups.assertThat("constructor.txt").wasNotFound();
    lookups.assertThat("second").wasNotFound();
    lookups.assertThat("badFirstGetsTheSetUpsWarning").wasNeverRequested();
  }

  @Test
  @Order(3)
  void badStale() {
    stale.assertThat("badStale").wasNeverRequested();
  }

  @Test
  @Order(4)
  @TraceResources
  void lenient() {
    Files.get("/twice.xml");
  }

  @Nested
  class Inner {
    @Test
    void nested(ResourceLookups lookups) {
      lookups.assertThat("static.txt").wasNotFound();
      lookups.assertThat("second").wasNeverRequested();
    }
  }

  @TraceResources
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  static class OneInstance {
    final URL url = Files.get("only.txt");

    @Test
    void seesItsConstructor(ResourceLookups lookups) {
      lookups.assertThat("only.txt").wasFound();
    }
  }

  @TraceResources
  static class badSetUp {
    @BeforeAll
    static void setUp() {
      Files.get("set-up.txt").getPath();
    }

    @Test
    void neverRuns() {}
  }

  @TraceResources
  @ExtendWith(Unprepared.class)
  static class Unprepared implements TestInstancePostProcessor {
    @Override
    public void postProcessTestInstance(Object instance, ExtensionContext context) {
      Files.get("context.xml").getPath();
    }

    @Test
    void badPreparation() {}
  }

  @TraceResources
  static class Injected {
    Injected(ResourceLookups lookups) {}

    @Test
    void badConstructorParameter() {}
  }
}
