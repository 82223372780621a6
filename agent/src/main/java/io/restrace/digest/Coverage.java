package io.restrace.digest;

import io.restrace.event.End;
import io.restrace.event.Event;
import io.restrace.event.Gap;
import io.restrace.event.Notice;
import io.restrace.options.Option;
import io.restrace.trace.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Works out what the traces lack, and says it once for all the runs that lack the same. */
final class Coverage {
  private static final Option[] FILTERS = {
    Option.INCLUDE, Option.EXCLUDE, Option.CALLER, Option.LOADER, Option.ONLY
  };

  private final List<Caveat> unreadable = new ArrayList<>();
  private final Map<Run, Map<String, Long>> gaps = new HashMap<>();
  private final Map<Run, Set<String>> notices = new HashMap<>();

  /** Elements whose lookup is absent, or was given up on. */
  long strayElements;

  void unreadable(String what) {
    unreadable.add(new Caveat(what, true));
  }

  void add(Run run, Event event) {
    if (event instanceof Gap) {
      Gap gap = (Gap) event;
      gaps.computeIfAbsent(run, key -> new LinkedHashMap<>())
          .merge(gap.reason, gap.events, Long::sum);
    } else if (event instanceof Notice) {
      notices.computeIfAbsent(run, key -> new LinkedHashSet<>()).add(((Notice) event).message);
    }
  }

  List<Caveat> caveats(List<Run> runs) {
    List<Caveat> caveats = new ArrayList<>(unreadable);
    addShared(runs, this::losses, true, caveats);
    addShared(runs, Coverage::choices, false, caveats);
    if (strayElements > 0) {
      caveats.add(
          new Caveat(
              Words.count(strayElements, "enumerated URL is", "enumerated URLs are")
                  + " left out: the lookup is absent, or too far back",
              false));
    }
    return caveats;
  }

  private static void addShared(
      List<Run> runs, Function<Run, List<String>> texts, boolean lossy, List<Caveat> caveats) {
    Map<String, List<Run>> byText = new LinkedHashMap<>();
    for (Run run : runs) {
      for (String text : texts.apply(run)) {
        byText.computeIfAbsent(text, key -> new ArrayList<>()).add(run);
      }
    }
    byText.forEach((text, some) -> caveats.add(new Caveat(name(some) + ": " + text, lossy)));
  }

  private static String name(List<Run> runs) {
    Run run = runs.get(0);
    return run.file
        + (run.start == null ? " (run " + run.id : " (pid " + run.start.pid)
        + ")"
        + (runs.size() == 1 ? "" : " and " + Words.count(runs.size() - 1, "more run", "more runs"));
  }

  private List<String> losses(Run run) {
    List<String> losses = new ArrayList<>();
    End end = run.end;
    if (run.start == null) {
      losses.add("there is no start record, so the beginning is missing");
    }
    if (end == null) {
      losses.add(
          "there is no end record: the JVM is still running, crashed or was killed, or the rest is in another file");
    } else if (run.lookups < end.lookups) {
      losses.add(
          "only "
              + Words.number(run.lookups)
              + " of its "
              + Words.count(end.lookups, "lookup", "lookups")
              + " could be read; if the file was rotated, give all its parts");
    }
    gaps.getOrDefault(run, Collections.emptyMap())
        .forEach(
            (reason, events) ->
                losses.add(
                    Words.count(events, "event was", "events were") + " dropped: " + reason));
    if (end != null && end.dropped > 0 && !gaps.containsKey(run)) {
      losses.add(Words.count(end.dropped, "lookup was", "lookups were") + " dropped");
    }
    if (end != null && end.unexplained > 0) {
      losses.add(
          Words.count(end.unexplained, "lookup was", "lookups were")
              + " never examined for findings");
    }
    losses.addAll(notices.getOrDefault(run, Collections.emptySet()));
    if (run.option(Option.EXPLAIN.key).contains("false")) {
      losses.add("recorded with explain=false, so it has no findings");
    }
    if (run.option(Option.ONLY.key).contains("misses")) {
      losses.add("recorded with only=misses, so it has no findings about what was found");
    }
    return losses;
  }

  private static List<String> choices(Run run) {
    List<String> filters = new ArrayList<>();
    for (Option option : FILTERS) {
      run.option(option.key).forEach(value -> filters.add(option.key + "=" + value));
    }
    filters.remove("only=misses");
    List<String> choices = new ArrayList<>();
    if (!filters.isEmpty()) {
      choices.add("recorded with " + String.join(",", filters) + ", so other lookups are absent");
    }
    if (run.start != null && run.start.attached) {
      choices.add("tracing began in a running JVM, so earlier lookups are absent");
    }
    if (run.end != null && run.end.reason.equals("duration")) {
      choices.add("tracing stopped when its duration was over, so later lookups are absent");
    } else if (run.end != null
        && run.end.reason.equals("detach")
        && run.start != null
        && !run.start.attached) {
      choices.add("tracing was detached, so later lookups are absent");
    }
    return choices;
  }
}
