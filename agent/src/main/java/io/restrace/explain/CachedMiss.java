package io.restrace.explain;

import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import io.restrace.event.Loader;
import io.restrace.event.Lookup;
import io.restrace.event.Outcome;
import org.jspecify.annotations.Nullable;

/** The file was there before the lookup, but the loader remembers an earlier miss. */
final class CachedMiss implements Rule {
  /** File times come from a clock that may be a tick behind, or count in whole seconds. */
  private static final long TICK_MILLIS = 10;

  private static final long COARSE_MILLIS = 2000;

  /** The JDK's own loaders ask the file system each time. */
  static boolean mayCache(@Nullable Loader loader) {
    return loader != null && loader.type != null && !Caller.isJdkName(loader.type);
  }

  @Override
  public @Nullable Finding examine(Inquiry inquiry) {
    Lookup lookup = inquiry.lookup;
    String name = inquiry.request.resolved();
    Place place =
        mayCache(lookup.loader) && lookup.outcome == Outcome.MISSING ? inquiry.holder(name) : null;
    if (place == null
        || !mayCache(place.loader)
        || !place.root.isFolder()
        || !place.root.holdsFile(name)) {
      return null;
    }
    long modified = place.root.modified(name);
    long arrived = modified;
    // A file that is moved keeps its time, but the folder that it is moved to does not.
    for (int slash = name.length(); slash >= 0; ) {
      slash = name.lastIndexOf('/', slash - 1);
      arrived = Math.max(arrived, place.root.modified(name.substring(0, slash + 1)));
    }
    long latest = arrived + (arrived % 1000 == 0 ? COARSE_MILLIS : TICK_MILLIS);
    Tally tally = inquiry.subject.tally;
    // Other loaders may hide a file on purpose; for them it must have come after an earlier miss.
    boolean server =
        Inquiry.isWebApp(place.loader)
            || (inquiry.request.onServletContext && inquiry.request.name.startsWith("/"));
    if (latest > lookup.time || !(server || (tally != null && tally.first.time <= latest))) {
      return null;
    }
    return inquiry.finding(
        "cached-miss",
        true,
        Wording.isIn(name, place)
            + " by now, but "
            + place.label()
            + " still gives the answer from before it came",
        "reload the application, or read files that come and go with java.nio.file.Files",
        place.evidence(Evidence.CANDIDATE, name));
  }
}
