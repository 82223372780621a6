package io.restrace.diff;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Decides which root of one trace is which root of the other. Two roots are the same if each is the
 * other's closest likeness, so no install folder has to be known, and Resin's {@code
 * webapps/WEB-INF/classes} is not Tomcat's {@code webapps/shop/WEB-INF/classes}: Resin has a closer
 * one.
 */
final class Pairing {
  /** How two roots relate, the closest first. */
  enum Relation {
    SAME,
    /** Taken to be the same, though their names differ. The user is told. */
    PRESUMED,
    OTHER_VERSION,
    DIFFERENT
  }

  private final Side left;
  private final Side right;
  private final Map<Place, List<Place>> closest = new HashMap<>();
  private final Map<List<Place>, Relation> known = new HashMap<>();

  Pairing(Side left, Side right) {
    this.left = left;
    this.right = right;
  }

  Relation relate(Place a, Place b) {
    return known.computeIfAbsent(Arrays.asList(a, b), pair -> decide(a, b));
  }

  private Relation decide(Place a, Place b) {
    if (closest(a, right).contains(b) && closest(b, left).contains(a)) {
      if (a.archive && b.archive && !a.jdk && !a.last().equals(b.last())) {
        return Relation.OTHER_VERSION;
      }
      return a.name.equals(b.name) || a.project.equals(b.project)
          ? Relation.SAME
          : Relation.PRESUMED;
    }
    return a.loader.equals(b.loader) && standInForEachOther(a, b)
        ? Relation.PRESUMED
        : Relation.DIFFERENT;
  }

  private List<Place> closest(Place place, Side other) {
    List<Place> best = closest.get(place);
    if (best == null) {
      best = new ArrayList<>();
      long highest = 1;
      for (Place candidate : other.akinTo(place)) {
        long likeness = place.likeness(candidate);
        if (likeness > highest) {
          best.clear();
          highest = likeness;
        }
        if (likeness == highest) {
          best.add(candidate);
        }
      }
      closest.put(place, best);
    }
    return best;
  }

  /** Whether two roots that no name pairs up play the same part in their loaders. */
  private boolean standInForEachOther(Place a, Place b) {
    List<Place> rootsA = left.rootsOf(a.loader);
    List<Place> rootsB = right.rootsOf(b.loader);
    List<Place> spareA = unpaired(rootsA, left, right);
    List<Place> spareB = unpaired(rootsB, right, left);
    if (!spareA.contains(a) || !spareB.contains(b)) {
      return false;
    } else if (a.archive != b.archive) {
      boolean samePosition = rootsA.indexOf(a) == rootsB.indexOf(b);
      return a.archive
          ? isPackagedAs(b, spareB, spareA, samePosition)
          : isPackagedAs(a, spareA, spareB, samePosition);
    }
    boolean wholeClassPath = a.loader.equals("app") && rootsA.size() == 1 && rootsB.size() == 1;
    return wholeClassPath || areInstallFolders(a, rootsA, b, rootsB);
  }

  private List<Place> unpaired(List<Place> roots, Side own, Side other) {
    List<Place> spare = new ArrayList<>(roots);
    spare.removeIf(
        root ->
            closest(root, other).stream().anyMatch(match -> closest(match, own).contains(root)));
    return spare;
  }

  /** Whether the folder is the one thing that can have become the other side's one spare jar. */
  private static boolean isPackagedAs(
      Place folder, List<Place> besideIt, List<Place> others, boolean samePosition) {
    if (others.stream().filter(root -> root.archive).count() != 1) {
      return false;
    }
    return folder.output
        ? besideIt.stream().allMatch(root -> !root.output || root.project.equals(folder.project))
        : samePosition && besideIt.stream().filter(root -> !root.archive).count() == 1;
  }

  /** As with {@code -cp .:lib/*}: both folders hold another root, under the same path. */
  private static boolean areInstallFolders(
      Place a, List<Place> rootsA, Place b, List<Place> rootsB) {
    Set<List<String>> inside =
        rootsA.stream().map(a::pathTo).filter(Objects::nonNull).collect(Collectors.toSet());
    return rootsB.stream().map(b::pathTo).anyMatch(inside::contains);
  }
}
