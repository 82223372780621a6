package io.restrace.digest;

import io.restrace.event.Element;
import io.restrace.event.Event;
import io.restrace.event.Exhausted;
import io.restrace.event.Finding;
import io.restrace.event.Lookup;
import io.restrace.event.Outcome;
import io.restrace.options.Filter;
import io.restrace.text.Block;
import io.restrace.trace.Run;
import io.restrace.trace.TraceReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Folds a stream of events into a {@link Digest}, in memory that follows the distinct lookups. */
public final class Digester implements TraceReader.Listener {
  /** Enumerations that may still give elements. Many are never read to their end. */
  private static final int MAX_OPEN = 8192;

  /** Stands in {@link #recent} for a lookup that the filter turned down. */
  private static final Entry UNWANTED =
      new Entry(new Block(new Lookup.Builder().build(), false), Entry.Kind.UNSEEN);

  private final TraceReader reader = new TraceReader(this);
  private final Coverage coverage = new Coverage();
  private final Filter filter;
  private final Map<Identity, Entry> entries = new LinkedHashMap<>();
  private final Map<List<Object>, Entry> overflow = new LinkedHashMap<>();
  private final Map<List<Object>, Entry> unseen = new LinkedHashMap<>();
  private final Map<List<Object>, Block> open = new LinkedHashMap<>();
  private final Recent recent = new Recent();
  private final Map<List<Object>, Finding> faults = new LinkedHashMap<>();

  /** Findings whose lookup is not among the recent ones, by its call. */
  private final Map<List<Object>, List<Finding>> late = new LinkedHashMap<>();

  private long room;

  /** {@code room} is about how many bytes the distinct lookups may take. */
  public Digester(Filter filter, long room) {
    this.filter = filter;
    this.room = room;
  }

  public void read(String file, InputStream in) throws IOException {
    reader.read(file, in);
  }

  @Override
  public void unreadable(String what) {
    coverage.unreadable(what);
  }

  @Override
  public void event(Run run, Event event) {
    Lookup lookup = Block.subjectOf(event);
    if (lookup == null) {
      if (event instanceof Finding) {
        faults.putIfAbsent(Digest.identity((Finding) event), (Finding) event);
      }
      coverage.add(run, event);
    } else if (event != lookup) {
      follow(run, lookup, event);
    } else if (lookup.outcome != Outcome.ENUMERATION) {
      settle(run, new Block(lookup, false));
    } else {
      Block twin = open.put(Arrays.asList(run, lookup.id), new Block(lookup, false));
      if (twin != null) {
        settle(run, twin);
      }
      settleOldest(MAX_OPEN);
    }
  }

  private void follow(Run run, Lookup reference, Event event) {
    List<Object> key = Arrays.asList(run, reference.id);
    Block block = open.get(key);
    if (block != null) {
      block.add(event);
      if (event instanceof Exhausted) {
        open.remove(key);
        settle(run, block);
      }
    } else if (event instanceof Finding) {
      attach(recent.get(run, reference.id), (Finding) event, reference);
    } else if (event instanceof Element) {
      coverage.strayElements++;
    }
  }

  private void attach(@Nullable Entry entry, Finding finding, Lookup reference) {
    if (entry == null) {
      late.computeIfAbsent(call(reference), call -> new ArrayList<>(1)).add(finding);
    } else if (entry != UNWANTED) {
      (entry.kind == Entry.Kind.WHOLE ? entry : standIn(reference)).add(finding);
    }
  }

  private Entry standIn(Lookup reference) {
    return unseen.computeIfAbsent(
        call(reference), call -> new Entry(new Block(reference, false), Entry.Kind.UNSEEN));
  }

  private void settleOldest(int keep) {
    for (Iterator<Map.Entry<List<Object>, Block>> oldest = open.entrySet().iterator();
        open.size() > keep; ) {
      Map.Entry<List<Object>, Block> next = oldest.next();
      settle((Run) next.getKey().get(0), next.getValue());
      oldest.remove();
    }
  }

  private void settle(Run run, Block block) {
    Lookup lookup = block.lookup;
    if (!filter.accepts(lookup)) {
      recent.put(run, lookup.id, UNWANTED);
      return;
    }
    List<Finding> findings = new ArrayList<>(block.findings);
    block.findings.clear();
    Identity identity = new Identity(block);
    Entry entry = entries.get(identity);
    if (entry == null && (room > 0 || !findings.isEmpty())) {
      room -= identity.weight();
      entry = new Entry(block, Entry.Kind.WHOLE);
      entries.put(identity, entry);
    } else if (entry == null) {
      entry =
          overflow.computeIfAbsent(
              Arrays.asList(lookup.api, lookup.caller, block.outcome(), lookup.isClassFile()),
              site -> new Entry(block, Entry.Kind.OVERFLOW));
    }
    entry.count++;
    entry.nanos += lookup.nanos;
    findings.forEach(entry::add);
    recent.put(run, lookup.id, entry);
  }

  /** Call it once, after the last file. */
  public Digest finish() {
    settleOldest(0);
    List<Entry> all = new ArrayList<>(entries.values());
    entries.clear();
    List<Run> runs = new ArrayList<>(reader.runs());
    List<Caveat> caveats = coverage.caveats(runs);
    attachLate(all, overflow.isEmpty() && caveats.stream().noneMatch(caveat -> caveat.lossy));
    all.addAll(unseen.values());
    all.addAll(overflow.values());
    all.removeIf(
        entry ->
            (filter.onlyMisses && !entry.isMiss())
                || (filter.onlyFindings && entry.block.findings.isEmpty()));
    return new Digest(all, new ArrayList<>(faults.values()), runs, caveats);
  }

  /**
   * A finding is about the first of identical lookups, which is the one that an entry keeps, unless
   * that came from another run. If no lookup is absent, a call's only entry must be the one too.
   */
  private void attachLate(List<Entry> all, boolean noneAbsent) {
    Map<List<Object>, List<Entry>> byCall = new HashMap<>();
    for (int i = 0; !late.isEmpty() && i < all.size(); i++) {
      List<Object> call = call(all.get(i).lookup());
      if (late.containsKey(call)) {
        byCall.computeIfAbsent(call, key -> new ArrayList<>(1)).add(all.get(i));
      }
    }
    late.forEach(
        (call, findings) -> {
          List<Entry> candidates = byCall.getOrDefault(call, Collections.emptyList());
          for (Finding finding : findings) {
            Lookup reference = Objects.requireNonNull(finding.lookup);
            Optional<Entry> own =
                candidates.stream()
                    .filter(
                        entry ->
                            entry.lookup().id == reference.id
                                || (noneAbsent && candidates.size() == 1))
                    .findFirst();
            if (own.isPresent() || filter.accepts(reference)) {
              own.orElseGet(() -> standIn(reference)).add(finding);
            }
          }
        });
  }

  private static List<Object> call(Lookup lookup) {
    return Arrays.asList(lookup.api, lookup.name, lookup.caller);
  }
}
