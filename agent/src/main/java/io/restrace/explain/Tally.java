package io.restrace.explain;

import io.restrace.event.Lookup;

/** The repeats of one lookup. The dispatcher's thread writes, and the explainer's reads. */
final class Tally {
  final Lookup first;
  volatile long count = 1;
  volatile long nanos;
  long recheckedAt;
  boolean reported;

  Tally(Lookup first) {
    this.first = first;
    nanos = first.nanos;
    recheckedAt = first.time;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // There is one writer.
  void add(Lookup repeat) {
    count++;
    nanos += repeat.nanos;
  }
}
