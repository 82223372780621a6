package io.restrace.test;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Traces the resource lookups of a JUnit Jupiter test, or of every test in a class.
 *
 * <pre>
 * &#64;Test
 * &#64;TraceResources
 * void usesOurSettings(ResourceLookups lookups) {
 *   Settings.load();
 *   lookups.assertThat("shop.properties").wasFound().from("shop-config*.jar");
 * }
 * </pre>
 *
 * <p>A test or lifecycle method may take a {@link ResourceLookups}. It holds the lookups that any
 * thread has made during the test and, if the class is annotated, during the class's set-up. When a
 * traced test fails, its warnings and misses are added to the failure as a suppressed exception.
 *
 * <p>Under parallel execution a traced test runs alone, as if it were {@link Isolated}.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(TraceExtension.class)
@Isolated("restrace attributes the lookups of every thread to the running test")
public @interface TraceResources {
  /**
   * Whether a warning fails the test. A method's annotation overrides its class's.
   *
   * @return true to fail on a warning
   */
  boolean failOnWarning() default false;
}
