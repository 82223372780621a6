package io.restrace.trace;

/** A line is no valid record; the message says why. */
final class Damage extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Damage(String message) {
    super(message, null, false, false);
  }
}
