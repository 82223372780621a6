package io.restrace.trace;

import io.restrace.event.End;
import io.restrace.event.Loader;
import io.restrace.event.Start;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One tracing run, and what was read of it so far, from whichever files. */
public final class Run {
  public final String id;

  /** Counts the runs from 0, in order of appearance. */
  public final int index;

  /** The file that it first appeared in. */
  public final String file;

  public @Nullable Start start;
  public @Nullable End end;

  /** The lookup records that were read. */
  public long lookups;

  final Map<Long, Loader> loaders = new HashMap<>();

  Run(String id, int index, String file) {
    this.id = id;
    this.index = index;
    this.file = file;
  }

  /** The last record of each loader. */
  public Collection<Loader> loaders() {
    return Collections.unmodifiableCollection(loaders.values());
  }

  /** The values that an agent option had; none if it was not given. */
  public List<String> option(String key) {
    return start == null
        ? Collections.emptyList()
        : start.options.getOrDefault(key, Collections.emptyList());
  }
}
