package io.restrace.explain;

import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import io.restrace.event.Outcome;
import org.jspecify.annotations.Nullable;

/** Asking for the root itself, which a folder answers and a jar does not. */
final class EmptyName implements Rule {
  @Override
  public @Nullable Finding examine(Inquiry inquiry) {
    Request request = inquiry.request;
    boolean missed = inquiry.subject.kind == Case.Kind.MISS;
    if (!isRoot(request)
        || request.onServletContext
        || inquiry.lookup.outcome == Outcome.ERROR
        || !inquiry.caller().isOwnCode()) {
      return null;
    }
    Place winner = inquiry.winner();
    Place home = inquiry.caller().home();
    Place place = missed ? home : winner;
    // A server's folder of classes is there however the application is packed.
    if (place == null
        || (!missed && (!place.root.isFolder() || place.root.url.contains("WEB-INF/classes")))) {
      return null;
    }
    if (missed && place.root.isFolder()) {
      return null;
    }
    return inquiry.finding(
        "empty-name",
        true,
        missed
            ? "only a folder answers for the root itself, and this code is in a jar, " + place
            : "only a folder answers for the root itself, here "
                + place
                + "; from a jar this finds nothing",
        fix(inquiry),
        new Evidence(
            missed ? Evidence.CANDIDATE : Evidence.WINNER,
            place.root.url,
            place.loader,
            place.root.url));
  }

  static boolean isRoot(Request request) {
    return "".equals(DotSegments.normalize(request.resolved()));
  }

  static String fix(Inquiry inquiry) {
    return "ask for a file by name, or use "
        + Wording.classLiteral(inquiry.caller().className)
        + ".getProtectionDomain().getCodeSource().getLocation()";
  }
}
