package io.restrace.explain;

import io.restrace.loaders.Roots;
import java.util.List;

/** A name that was cut out of a URL, and not decoded. */
final class PercentEncoding implements Slip {
  @Override
  public void undo(Guess from, Inquiry inquiry, List<Guess> out) {
    String decoded = Roots.decode(from.name);
    if (!decoded.equals(from.name)) {
      out.add(from.then("percent-encoding", decoded, "percent escapes in a name are not decoded"));
    }
  }
}
