package demo;

/** A service, listed in {@code META-INF/services}. */
public interface Greeter {
  String greeting();
}
