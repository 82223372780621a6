package io.restrace.digest;

import io.restrace.event.Finding;
import io.restrace.event.Severity;
import io.restrace.trace.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** What some traces hold, without the repeats. */
public final class Digest {
  /** In order of appearance. */
  public final List<Entry> entries;

  /** The findings that are about a class path, and no one lookup. */
  public final List<Finding> faults;

  public final List<Run> runs;

  /** What the traces are known to lack. */
  public final List<Caveat> caveats;

  Digest(List<Entry> entries, List<Finding> faults, List<Run> runs, List<Caveat> caveats) {
    this.entries = entries;
    this.faults = faults;
    this.runs = runs;
    this.caveats = caveats;
  }

  public long lookups() {
    return count(entry -> true);
  }

  /** The lookups that are counted by call site only. */
  public long overflow() {
    return count(entry -> entry.kind == Entry.Kind.OVERFLOW);
  }

  public long count(Predicate<Entry> test) {
    return entries.stream().filter(test).mapToLong(entry -> entry.count).sum();
  }

  /** Every finding of that severity, with its entry. */
  public List<Case> cases(Severity severity) {
    List<Case> cases = new ArrayList<>();
    for (Entry entry : entries) {
      entry.block.findings.forEach(finding -> cases.add(new Case(finding, entry)));
    }
    faults.forEach(fault -> cases.add(new Case(fault, null)));
    cases.removeIf(found -> found.finding.severity != severity);
    return cases;
  }

  /** What the same finding from two runs has in common. */
  public static List<Object> identity(Finding finding) {
    return Arrays.asList(finding.rule, finding.severity, finding.message, finding.fix);
  }
}
