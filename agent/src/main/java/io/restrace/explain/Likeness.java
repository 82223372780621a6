package io.restrace.explain;

import java.util.List;

/** A slip that shows only beside the real name: the two are equal once a difference is blurred. */
abstract class Likeness implements Slip {
  private final String id;
  private final String cause;

  Likeness(String id, String cause) {
    this.id = id;
    this.cause = cause;
  }

  abstract String blur(String name);

  /** Whether a blurred match is this slip's, and not that of one which blurs less. */
  boolean accounts(String asked, String real) {
    return true;
  }

  @Override
  public final void undo(Guess from, Inquiry inquiry, List<Guess> out) {
    String asked = inquiry.request.resolve(from.name);
    for (String real : inquiry.namesakes(asked).keySet()) {
      if (!real.equals(asked) && blur(real).equals(blur(asked)) && accounts(asked, real)) {
        out.add(from.then(id, inquiry.request.fromRoot(real), cause));
      }
    }
  }
}
