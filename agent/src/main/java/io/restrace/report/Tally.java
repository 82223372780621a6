package io.restrace.report;

import io.restrace.digest.Entry;
import io.restrace.event.Lookup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The cost of some lookups that have a call, or only a call site, in common. */
final class Tally {
  final Entry first;
  long count;
  long nanos;
  long misses;

  /** How many tallies went into this one. */
  long parts;

  /** Whether some of the lookups were counted without their names. */
  boolean nameless;

  private Tally(Entry first) {
    this.first = first;
  }

  /** One for each API, name and caller, whichever loaders were asked. */
  static List<Tally> byCall(List<Entry> entries) {
    Map<List<Object>, Tally> calls = new LinkedHashMap<>();
    for (Entry entry : entries) {
      Lookup lookup = entry.lookup();
      if (entry.count > 0) {
        List<Object> key =
            entry.kind == Entry.Kind.OVERFLOW
                ? Arrays.asList(lookup.api, lookup.caller)
                : Arrays.asList(lookup.api, lookup.caller, lookup.name, lookup.resolvedName);
        Tally call = calls.computeIfAbsent(key, absent -> new Tally(entry));
        call.count += entry.count;
        call.nanos += entry.nanos;
        call.misses += entry.isMiss() ? entry.count : 0;
        call.nameless = entry.kind == Entry.Kind.OVERFLOW;
      }
    }
    return new ArrayList<>(calls.values());
  }

  /** One for each API and caller, whatever the name. */
  static List<Tally> bySite(List<Tally> calls) {
    Map<List<Object>, Tally> sites = new LinkedHashMap<>();
    for (Tally call : calls) {
      Lookup lookup = call.first.lookup();
      Tally site =
          sites.computeIfAbsent(
              Arrays.asList(lookup.api, lookup.caller), absent -> new Tally(call.first));
      site.count += call.count;
      site.nanos += call.nanos;
      site.misses += call.misses;
      site.parts += call.nameless ? 0 : 1;
      site.nameless |= call.nameless;
    }
    return new ArrayList<>(sites.values());
  }
}
