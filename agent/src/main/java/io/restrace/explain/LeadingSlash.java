package io.restrace.explain;

import io.restrace.event.Outcome;
import java.util.List;

/**
 * A slash that a {@code Class} would strip and a loader does not, or that a servlet context needs.
 */
final class LeadingSlash implements Slip {
  private static final String ID = "leading-slash";

  @Override
  public void undo(Guess from, Inquiry inquiry, List<Guess> out) {
    Request request = inquiry.request;
    if (!request.stripsSlash && from.name.startsWith("/")) {
      out.add(
          from.then(
              ID, request.fromRoot(from.name), "a ClassLoader does not strip a leading slash"));
    } else if (request.onServletContext
        && !from.name.startsWith("/")
        && inquiry.lookup.outcome == Outcome.ERROR) {
      out.add(from.then(ID, "/" + from.name, "a ServletContext needs a leading slash"));
    }
  }
}
