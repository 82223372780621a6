package io.restrace.digest;

import io.restrace.event.Element;
import io.restrace.event.Loader;
import io.restrace.event.Lookup;
import io.restrace.event.Step;
import io.restrace.text.Block;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What makes lookups identical: the call, the path and the result. Loaders count by label, as their
 * ids differ from run to run.
 */
final class Identity {
  private final Block block;
  private final int hash;

  Identity(Block block) {
    this.block = block;
    Lookup lookup = block.lookup;
    int sum = Objects.hashCode(lookup.name);
    sum = sum * 92_821 + Objects.hashCode(lookup.caller);
    sum = sum * 92_821 + Objects.hashCode(lookup.anchor);
    sum = sum * 92_821 + Objects.hashCode(lookup.root != null ? lookup.root : lookup.url);
    sum = sum * 92_821 + Objects.hashCode(lookup.exception);
    sum = sum * 92_821 + label(lookup.loader).hashCode();
    for (Element element : block.elements) {
      sum = sum * 92_821 + element.url.hashCode();
    }
    hash = sum * 92_821 + lookup.api.hashCode();
  }

  /** A generous guess at the bytes that keeping this lookup takes. */
  long weight() {
    Lookup lookup = block.lookup;
    long characters =
        length(lookup.name)
            + length(lookup.resolvedName)
            + length(lookup.url)
            + length(lookup.exception);
    for (Element element : block.elements) {
      characters += 100 + element.url.length();
    }
    for (String frame : lookup.stack) {
      characters += 30 + frame.length();
    }
    return 560 + 32L * lookup.path.size() + 2 * characters;
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Identity)) {
      return false;
    }
    Block theirs = ((Identity) other).block;
    return sameCall(block.lookup, theirs.lookup)
        && samePath(block.lookup.path, theirs.lookup.path)
        && sameResult(block, theirs);
  }

  private static boolean sameCall(Lookup a, Lookup b) {
    return a.api.equals(b.api)
        && Objects.equals(a.name, b.name)
        && Objects.equals(a.caller, b.caller)
        && Objects.equals(a.anchor, b.anchor)
        && Objects.equals(a.module, b.module)
        && Objects.equals(a.via, b.via)
        && label(a.loader).equals(label(b.loader));
  }

  private static boolean samePath(List<Step> a, List<Step> b) {
    boolean same = a.size() == b.size();
    for (int i = 0; same && i < a.size(); i++) {
      Step mine = a.get(i);
      Step theirs = b.get(i);
      same =
          mine.outcome == theirs.outcome
              && mine.closed == theirs.closed
              && mine.loader.label.equals(theirs.loader.label);
    }
    return same;
  }

  private static boolean sameResult(Block a, Block b) {
    boolean same =
        a.outcome() == b.outcome()
            && (a.exhausted == null) == (b.exhausted == null)
            && Objects.equals(a.lookup.url, b.lookup.url)
            && Objects.equals(a.lookup.exception, b.lookup.exception)
            && a.elements.size() == b.elements.size();
    for (int i = 0; same && i < a.elements.size(); i++) {
      same = a.elements.get(i).url.equals(b.elements.get(i).url);
    }
    return same;
  }

  private static String label(@Nullable Loader loader) {
    return loader == null ? "" : loader.label;
  }

  private static long length(@Nullable String text) {
    return text == null ? 0 : text.length();
  }
}
