package io.restrace.explain;

import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import io.restrace.event.Outcome;
import io.restrace.event.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The loader has been closed, or its web application stopped. */
final class ClosedLoader implements Rule {
  @Override
  public @Nullable Finding examine(Inquiry inquiry) {
    String name = inquiry.request.resolved();
    for (Step step : inquiry.lookup.path) {
      if (!step.closed) {
        continue;
      }
      List<Place> places = inquiry.surroundings.placesOf(step.loader);
      Place place = inquiry.holderAmong(places, name);
      // A server may have deleted the files, or no longer show them.
      if (place != null || places.isEmpty() || step.outcome == Outcome.ERROR) {
        boolean web = Inquiry.isWebApp(step.loader);
        return inquiry.finding(
            "closed-loader",
            true,
            "the "
                + step.loader.label
                + " loader had been "
                + (web ? "stopped" : "closed")
                + (place == null ? "" : "; " + Wording.isIn(name, place)),
            web
                ? "end the thread "
                    + Wording.quote(inquiry.lookup.thread)
                    + ", or drop its hold on the loader, when the application stops (contextDestroyed)"
                : "close the loader only after its last use",
            place == null
                ? new Evidence[0]
                : new Evidence[] {place.evidence(Evidence.CANDIDATE, name)});
      }
    }
    return null;
  }
}
