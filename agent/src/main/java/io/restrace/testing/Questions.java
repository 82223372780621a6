package io.restrace.testing;

import io.restrace.event.Element;
import io.restrace.event.Outcome;
import io.restrace.event.Secrets;
import io.restrace.loaders.Roots;
import io.restrace.options.Glob;
import io.restrace.roots.Names;
import io.restrace.text.Block;
import io.restrace.text.Escape;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The assertions about one name. Each returns its failure's message, or null if it holds. */
final class Questions {
  private final Recorded recorded;
  private final String name;
  private final List<Block> lookups;
  private final List<Block> hits;

  Questions(Recorded recorded, String name) {
    this.recorded = recorded;
    // As the lookups' names are.
    this.name = Secrets.mask(name);
    String wanted = bare(this.name);
    lookups =
        select(
            recorded.blocks,
            block ->
                isSame(wanted, block.lookup.name) || isSame(wanted, block.lookup.resolvedName));
    hits = select(lookups, block -> block.outcome() == Outcome.FOUND);
  }

  @Nullable String ask(String question, String argument) {
    if (recorded.doubt != null) {
      return "Cannot tell what became of " + Escape.quoted(name) + ", as " + recorded.doubt;
    }
    switch (question) {
      case "wasNeverRequested":
        return lookups.isEmpty() ? null : failure("never to be requested", "it was", lookups);
      case "wasNotFound":
        return wasNotFound();
      case "wasFound":
        return wasFound();
      case "from":
        return from(Glob.ofPath(argument));
      case "isNotShadowing":
        return isNotShadowing();
      default:
        throw new IllegalArgumentException(question);
    }
  }

  private @Nullable String wasNotFound() {
    String expected = "to be asked for and missed";
    if (lookups.isEmpty()) {
      return noHit(expected);
    }
    List<Block> others = select(lookups, block -> block.outcome() != Outcome.MISSING);
    return others.isEmpty() ? null : failure(expected, "this was no miss", others);
  }

  private @Nullable String wasFound() {
    String expected = "to be found";
    if (hits.isEmpty()) {
      return noHit(expected);
    }
    Set<String> served = new HashSet<>();
    hits.forEach(hit -> served.add(String.valueOf(hit.lookup.callerClass())));
    List<Block> denied =
        select(lookups, block -> !served.contains(String.valueOf(block.lookup.callerClass())));
    return denied.isEmpty() ? null : failure(expected, "not every caller got it", denied);
  }

  private @Nullable String from(Glob glob) {
    String expected = "to come from " + Escape.quoted(glob.pattern);
    if (hits.isEmpty()) {
      return noHit(expected);
    }
    List<Block> others =
        select(hits, hit -> Copies.received(hit).stream().noneMatch(copy -> matches(glob, copy)));
    return others.isEmpty() ? null : failure(expected, "this does not match", others);
  }

  private static boolean matches(Glob glob, Element copy) {
    String root = copy.root;
    String resolved = copy.lookup.resolvedName;
    if (root == null && resolved != null && Roots.decode(copy.url).endsWith(resolved)) {
      String url = Roots.decode(copy.url);
      root = url.substring(0, url.length() - resolved.length());
    }
    List<String> spellings = new ArrayList<>();
    // A glob that fits the name alone, as shop* fits shop.xml, would fit its URL in any jar.
    if (!glob.matches("/" + bare(String.valueOf(resolved)))) {
      Collections.addAll(spellings, copy.url, Roots.decode(copy.url));
    }
    if (root != null) {
      String decoded = Roots.decode(root);
      String trimmed = decoded.replaceFirst("!?/$", "");
      File file = Roots.fileOf(root);
      Collections.addAll(spellings, root, decoded, trimmed);
      spellings.add(file == null ? trimmed : file.getPath().replace(File.separatorChar, '/'));
    }
    return spellings.stream().anyMatch(glob::matches);
  }

  private @Nullable String isNotShadowing() {
    String expected = "to hide no other copy";
    if (hits.isEmpty()) {
      return noHit(expected);
    }
    for (Block hit : hits) {
      String objection = Copies.objectionTo(hit);
      if (objection != null) {
        return failure(expected, objection, Collections.singletonList(hit));
      }
    }
    return null;
  }

  private String noHit(String expected) {
    if (!lookups.isEmpty()) {
      return failure(expected, "it was not found", lookups);
    }
    String file = Names.loose(Names.fileOf(name));
    List<Block> similar =
        select(
            recorded.blocks,
            block -> file.equals(Names.loose(Names.fileOf(String.valueOf(block.lookup.name)))));
    return failure(
        expected,
        similar.isEmpty()
            ? "it was never looked up while this test was recorded. A file that is read once and cached may have been read before"
            : "it was never looked up; these names are close",
        similar);
  }

  private String failure(String expected, String actual, List<Block> shown) {
    return Recorded.message(
        "Expected "
            + Escape.quoted(name)
            + " "
            + expected
            + ", but "
            + actual
            + (shown.isEmpty() ? "." : ":"),
        shown.stream().map(Recorded::text));
  }

  private static List<Block> select(List<Block> blocks, Predicate<Block> wanted) {
    return blocks.stream().filter(wanted).collect(Collectors.toList());
  }

  /** Without a leading slash. */
  static String bare(String name) {
    return name.startsWith("/") ? name.substring(1) : name;
  }

  private static boolean isSame(String bare, @Nullable String name) {
    return name != null && bare(name).equals(bare);
  }
}
