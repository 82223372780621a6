package io.restrace.explain;

import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Another root answers for a directory, or for the root itself, in place of the caller's own. */
final class ParentRoot implements Rule {
  @Override
  public @Nullable Finding examine(Inquiry inquiry) {
    Place winner = inquiry.winner();
    String name = EmptyName.isRoot(inquiry.request) ? "" : inquiry.request.resolved();
    if (winner == null || inquiry.request.onServletContext || !winner.root.hasDirectory(name)) {
      return null;
    }
    Place own = ownRoot(name, inquiry);
    if (own == null || own.isSameRoot(winner)) {
      return null;
    }
    boolean oneLoader = own.belongsTo(winner.loader);
    boolean ownCode = inquiry.caller().isOwnCode();
    if (oneLoader
        ? !ownCode || name.isEmpty()
        : winner.belongsTo(inquiry.owner()) || winner.belongsTo(inquiry.lookup.loader)) {
      return null;
    }
    String what = name.isEmpty() ? "" : " for " + Wording.quote(name);
    return inquiry.finding(
        "parent-root",
        ownCode && !(oneLoader && LostByBuild.isTestOutput(winner)),
        oneLoader
            ? winner + " answered" + what + ", as it comes before the caller's own root, " + own
            : "the "
                + winner.label()
                + " loader answered"
                + what
                + " with "
                + winner
                + " before "
                + own.label()
                + ", whose own root is "
                + own,
        (name.isEmpty() && ownCode
                ? EmptyName.fix(inquiry)
                : "ask for a file in the directory by name")
            + (oneLoader ? "" : "; or take " + winner + " off the " + winner.label() + " loader"),
        winner.evidence(Evidence.WINNER, name),
        own.evidence(Evidence.HIDDEN, name));
  }

  /** The caller's root if it has the directory, or else a folder of the loader that was asked. */
  private static @Nullable Place ownRoot(String name, Inquiry inquiry) {
    Place home = inquiry.caller().home();
    List<Place> candidates = new ArrayList<>();
    for (Place place : inquiry.reachable()) {
      if (place.belongsTo(inquiry.owner()) && place.root.holds(name)) {
        if (place.isSameRoot(home)) {
          return place;
        } else if (place.isClassesFolder()) {
          candidates.add(place);
        }
      }
    }
    return candidates.isEmpty() ? null : candidates.get(0);
  }
}
