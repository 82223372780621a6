package io.restrace.explain;

import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** Several roots have the file, and the first hides the rest. */
final class ShadowedCopy implements Rule {
  private static final int MAX_HIDDEN = 20;

  @Override
  public @Nullable Finding examine(Inquiry inquiry) {
    String name = inquiry.request.resolved();
    Place winner = inquiry.winner();
    if (winner == null || name.equals(JarFile.MANIFEST_NAME) || inquiry.request.onServletContext) {
      return null;
    }
    List<Place> hidden = hiddenBy(winner, name, inquiry);
    String digest = hidden.isEmpty() ? null : winner.root.digest(name);
    if (digest == null || !winner.heldAt(name, inquiry.lookup.time)) {
      return null;
    }
    List<Place> different = new ArrayList<>();
    List<Evidence> evidence = new ArrayList<>();
    evidence.add(winner.evidence(Evidence.WINNER, name));
    for (Place copy : hidden) {
      String other = copy.root.digest(name);
      if (other == null) {
        return null;
      } else if (!other.equals(digest)) {
        different.add(copy);
      }
      evidence.add(copy.evidence(Evidence.HIDDEN, name));
    }
    List<Place> named = different.isEmpty() ? hidden : different;
    Place rival = named.get(0);
    boolean oneLoader = rival.belongsTo(winner.loader);
    String order =
        oneLoader
            ? "it comes first among the roots of " + winner.label()
            : winner.label() + " is searched before " + rival.label();
    String copies =
        named.size() == 1
            ? (different.isEmpty() ? "an identical copy" : "a different copy")
            : (different.isEmpty() ? "identical copies" : "different copies");
    boolean warning = !different.isEmpty() && !isOverride(winner, different, inquiry);
    return inquiry.finding(
        "shadowed-copy",
        warning,
        "the copy in "
            + winner
            + " hides "
            + copies
            + " in "
            + Wording.list(named)
            + ", because "
            + order,
        (warning ? "" : "nothing, if that is meant; otherwise ")
            + (oneLoader
                ? "remove or rename one copy, or put " + rival + " first"
                : "remove or rename one copy")
            + (warning ? "; getResources(" + Wording.quote(name) + ") gives them all" : ""),
        evidence.toArray(new Evidence[0]));
  }

  /**
   * A copy in a root that was searched before the winner came later, or is kept back on purpose.
   */
  private static List<Place> hiddenBy(Place winner, String name, Inquiry inquiry) {
    List<Place> hidden = new ArrayList<>();
    Set<String> roots = new HashSet<>();
    boolean past = false;
    for (Place place : inquiry.reachable()) {
      if (roots.add(place.root.url)
          && past
          && hidden.size() < MAX_HIDDEN
          && place.root.holdsFile(name)
          && place.heldAt(name, inquiry.lookup.time)
          && PackageNotOpen.opening(place, name, inquiry) == null) {
        hidden.add(place);
      }
      past |= place.isSameRoot(winner);
    }
    return hidden;
  }

  /** Whether the order is one that people arrange so that this copy wins. */
  private static boolean isOverride(Place winner, List<Place> hidden, Inquiry inquiry) {
    if (LostByBuild.isTestOutput(winner)) {
      return true;
    }
    Caller caller = inquiry.caller();
    Place home = caller.home();
    boolean onlyParents = winner.belongsTo(inquiry.owner());
    boolean onlyLibraries = true;
    for (Place copy : hidden) {
      onlyParents &= !copy.belongsTo(winner.loader);
      // A library that names its own file expects to get it.
      onlyLibraries &=
          copy.isPublished() && !(copy.isSameRoot(home) && caller.site().spellsOutName);
    }
    return onlyParents
        || (!caller.isOwnCode()
            && (winner.isSameRoot(home) || (onlyLibraries && inquiry.isApplication(winner))));
  }
}
