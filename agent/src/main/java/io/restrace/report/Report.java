package io.restrace.report;

import io.restrace.digest.Digest;
import io.restrace.digest.Entry;
import io.restrace.digest.Words;
import io.restrace.event.Lookup;
import io.restrace.event.Severity;
import io.restrace.text.Escape;
import io.restrace.text.Palette;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** The report in the terminal: findings, then misses, then what cost most. */
public final class Report {
  private static final int MIN_CAVEATS = 30;

  private final Palette palette;
  private final Cases cases;
  private final int top;
  private final Consumer<String> out;

  /** {@code top} is the length of each list; {@code out} takes text and ends its line. */
  public Report(Palette palette, int top, Consumer<String> out) {
    this.palette = palette;
    this.cases = new Cases(palette);
    this.top = top;
    this.out = out;
  }

  /** Just the counts, and what is lacking. */
  public void printOverview(Digest digest) {
    out.accept(palette.bold(Overview.findings(digest)) + " in " + Overview.totals(digest) + "\n");
    cases.caveats("Incomplete", Overview.caveats(digest), Math.max(top, MIN_CAVEATS), out);
  }

  /** Missed class files are only counted, unless {@code classFiles} asks for them. */
  public void print(Digest digest, boolean classFiles) {
    printOverview(digest);
    cases.print("Warning", digest.cases(Severity.WARNING), top, out);
    cases.print("Note", digest.cases(Severity.NOTE), top, out);
    printMisses(digest, classFiles);

    List<Tally> calls = Tally.byCall(digest.entries);
    List<Tally> sites = Tally.bySite(calls);
    calls.removeIf(call -> call.nameless);
    table("Most frequent", select(calls, call -> call.count > 1), call -> call.count, Report::call);
    table("Most time", calls, call -> call.nanos, Report::call);
    table(
        "Call sites that ask for many names",
        select(sites, site -> site.parts > 1 || site.nameless),
        site -> site.nanos,
        Report::site);
  }

  private void printMisses(Digest digest, boolean classFiles) {
    Predicate<Entry> folded = entry -> !classFiles && entry.lookup().isClassFile();
    List<Entry> misses = select(digest.entries, entry -> entry.isMiss() && !folded.test(entry));
    table("Misses", Tally.byCall(misses), call -> call.count, Report::miss);
    long hidden = digest.count(folded.and(Entry::isMiss));
    if (hidden > 0) {
      out.accept(
          palette.dim(
                  "Not listed: "
                      + Words.count(hidden, "miss", "misses")
                      + " of class files (--all shows them)")
              + "\n");
    }
  }

  private void table(
      String heading, List<Tally> rows, ToLongFunction<Tally> cost, Function<Tally, String> text) {
    if (rows.isEmpty()) {
      return;
    }
    out.accept(palette.bold(heading));
    out.accept(palette.dim(row("count", "time", "lookup")));
    rows.stream()
        .sorted(Comparator.comparingLong(cost).reversed())
        .limit(top)
        .forEach(
            row ->
                out.accept(row(Words.number(row.count), Words.time(row.nanos), text.apply(row))));
    out.accept(rows.size() > top ? cases.more(rows.size() - top) + "\n" : "");
  }

  private static String row(String count, String time, String text) {
    return String.format("%9s %10s  %s", count, time, text);
  }

  private static String call(Tally call) {
    Lookup lookup = call.first.lookup();
    return call.nameless
        ? Escape.text(lookup.api) + ", other names" + Cases.at(lookup)
        : Cases.call(lookup);
  }

  private static String miss(Tally call) {
    String exception = call.first.exception();
    return call(call) + (exception == null ? "" : "  threw " + Escape.text(exception));
  }

  private static String site(Tally site) {
    Lookup lookup = site.first.lookup();
    return Escape.text(lookup.api)
        + ", "
        + (site.nameless ? "over " : "")
        + Words.count(site.parts, "name", "names")
        + (site.misses == 0 ? "" : ", " + Words.count(site.misses, "miss", "misses"))
        + Cases.at(lookup);
  }

  private static <T> List<T> select(List<T> all, Predicate<T> test) {
    return all.stream().filter(test).collect(Collectors.toList());
  }
}
