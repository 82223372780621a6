package io.restrace.report;

import io.restrace.digest.Caveat;
import io.restrace.digest.Digest;
import io.restrace.digest.Entry;
import io.restrace.digest.Words;
import io.restrace.event.Severity;
import io.restrace.text.Escape;
import io.restrace.trace.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The opening words of a report: how much there is, and what is lacking. */
public final class Overview {
  private Overview() {}

  /** Such as {@code 8 lookups (2 missed) taking 31 ms, in 1 run on Java 17.0.2}. */
  public static String totals(Digest digest) {
    // A nested lookup's time is part of the enclosing one's.
    long nanos =
        digest.entries.stream()
            .filter(entry -> entry.lookup().enclosing == 0)
            .mapToLong(entry -> entry.nanos)
            .sum();
    Set<String> javas = new TreeSet<>();
    for (Run run : digest.runs) {
      if (run.start != null) {
        javas.add(Escape.text(run.start.java));
      }
    }
    return Words.count(digest.lookups(), "lookup", "lookups")
        + " ("
        + Words.number(digest.count(Entry::isMiss))
        + " missed) taking "
        + Words.time(nanos)
        + ", in "
        + Words.count(digest.runs.size(), "run", "runs")
        + (javas.isEmpty() ? "" : " on Java " + String.join(", ", javas));
  }

  /** Such as {@code 2 warnings, 1 note}. */
  static String findings(Digest digest) {
    int warnings = Cases.byCause(digest.cases(Severity.WARNING)).size();
    int notes = Cases.byCause(digest.cases(Severity.NOTE)).size();
    return (warnings == 0 ? "No warnings" : Words.count(warnings, "warning", "warnings"))
        + (notes == 0 ? "" : ", " + Words.count(notes, "note", "notes"));
  }

  /** What the traces lack, and what the report does. */
  static List<Caveat> caveats(Digest digest) {
    List<Caveat> caveats = new ArrayList<>();
    if (digest.overflow() > 0) {
      caveats.add(
          new Caveat(
              "memory had no room for more distinct lookups, so "
                  + Words.count(digest.overflow(), "lookup is", "lookups are")
                  + " counted by call site, without names; give java a larger -Xmx, or use a filter",
              false));
    }
    caveats.addAll(digest.caveats);
    return caveats;
  }
}
