package io.restrace.explain;

import java.util.List;

/** One way to get a name wrong. */
interface Slip {
  /** Adds what may have been meant, if {@code from} could have come of this slip. */
  void undo(Guess from, Inquiry inquiry, List<Guess> out);
}
