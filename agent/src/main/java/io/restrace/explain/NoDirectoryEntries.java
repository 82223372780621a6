package io.restrace.explain;

import io.restrace.event.Element;
import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import io.restrace.roots.Names;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A jar that has files in a directory, but no entry by which a loader could find the directory. */
final class NoDirectoryEntries implements Rule {
  @Override
  public @Nullable Finding examine(Inquiry inquiry) {
    String name = inquiry.request.resolved();
    Place winner = inquiry.subject.kind == Case.Kind.HIT ? inquiry.winner() : null;
    if (name.isEmpty()
        || inquiry.request.onServletContext
        || (inquiry.subject.kind == Case.Kind.HIT && winner == null)) {
      return null;
    }
    List<Place> passed = new ArrayList<>();
    List<Evidence> evidence = new ArrayList<>();
    boolean own = false;
    for (Place place : inquiry.searched()) {
      if (place.isSameRoot(winner)) {
        break;
      }
      // Tomcat makes up the entries that a jar lacks.
      if (!place.root.isFolder()
          && place.root.hasDirectory(name)
          && !place.root.holds(name)
          && !gaveIt(place, inquiry)) {
        passed.add(place);
        evidence.add(place.evidence(Evidence.CANDIDATE, name));
        own |= inquiry.isApplication(place);
      }
    }
    if (passed.isEmpty()) {
      return null;
    }
    boolean everyJarHasIt = Names.asDirectory(name).equals("META-INF/");
    return inquiry.finding(
        "no-directory-entries",
        !everyJarHasIt
            && (own || (inquiry.subject.kind == Case.Kind.MISS && inquiry.caller().isOwnCode())),
        Wording.list(passed)
            + (passed.size() == 1 ? " has" : " have")
            + " files under "
            + Wording.quote(Names.asDirectory(name))
            + " but no entry for the directory, so the loader passes over them",
        "build the jar with directory entries (jar and Maven add them; zip -D and Ant's filesonly leave them out)",
        evidence.toArray(new Evidence[0]));
  }

  private static boolean gaveIt(Place place, Inquiry inquiry) {
    Element answer = inquiry.subject.answer;
    return answer != null && (place.root.url.equals(answer.root) || Inquiry.isWebApp(place.loader));
  }
}
