package io.restrace.explain;

import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One jar stores the name twice, as a careless merge of jars leaves it. */
final class DuplicateEntry implements Rule {
  @Override
  public @Nullable Finding examine(Inquiry inquiry) {
    String name = inquiry.request.resolved();
    Place winner = inquiry.winner();
    List<Place> places =
        inquiry.subject.kind == Case.Kind.LISTING
            ? inquiry.searched()
            : winner == null ? Collections.emptyList() : Collections.singletonList(winner);
    for (Place place : places) {
      List<String> copies = place.root.storedCopies(name);
      if (copies.size() > 1 && !name.endsWith("/")) {
        boolean differ = new HashSet<>(copies).size() > 1;
        return inquiry.finding(
            "duplicate-entry",
            differ,
            place
                + " stores "
                + Wording.quote(name)
                + " "
                + copies.size()
                + " times, with "
                + (differ ? "different" : "the same")
                + " contents, and only one can be read",
            "merge the copies, or keep one, when the jar is built"
                + (inquiry.request.forService
                    ? " (Maven Shade: ServicesResourceTransformer; Gradle Shadow: mergeServiceFiles())"
                    : ""),
            place.evidence(Evidence.WINNER, name));
      }
    }
    return null;
  }
}
