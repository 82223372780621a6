/**
 * Assertions about the resource lookups that a test makes.
 *
 * <p>With JUnit Jupiter, start at {@link io.restrace.test.TraceResources}. Anywhere else, start at
 * {@link io.restrace.test.ResourceLookups#record()}.
 */
package io.restrace.test;
