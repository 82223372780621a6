package io.restrace.explain;

import io.restrace.event.Finding;
import io.restrace.event.Severity;
import java.util.Collections;

/** One call site makes the same lookup over and over. */
final class RepeatedLookup {
  static final int THRESHOLD = 200;

  private RepeatedLookup() {}

  static Finding note(Tally tally) {
    long tenths = tally.nanos / 100_000;
    return new Finding(
        tally.first,
        "repeated-lookup",
        Severity.NOTE,
        "this line has made the same lookup "
            + tally.count
            + " times so far, taking "
            + tenths / 10
            + "."
            + tenths % 10
            + " ms in all",
        tally.first.via == null
            ? "look it up once, and keep the result"
            : "keep what " + tally.first.via + " gave, or the factory that used it, and reuse it",
        Collections.emptyList());
  }
}
