package io.restrace.it.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A small program and its class path. In its code and its file names, {@code Self} stands for its
 * class and {@code @} for a word that no other scenario has. A file holds "data" unless its name is
 * followed by {@code =text}.
 */
final class Scenario {
  /** The first root has the program's classes. A folder's name ends in a slash. */
  record Root(String name, boolean onParent, List<String> files) {}

  final String title;
  String code;
  final List<Root> roots = new ArrayList<>();
  final Map<String, String> sources = new LinkedHashMap<>();
  String rule;
  String severity;
  String[] message = {};
  String result = "null";
  String fixedResult = "data";
  UnaryOperator<Scenario> fix;

  /** The code is an expression or statements; the suggested fix replaces what is in «». */
  Scenario(String title, String code) {
    this.title = title;
    this.code = code;
  }

  /** A jar whose name starts with "flat" has no directory entries. */
  Scenario in(String root, String... files) {
    roots.add(new Root(root, false, List.of(files)));
    return this;
  }

  Scenario onParent(String root, String... files) {
    roots.add(new Root(root, true, List.of(files)));
    return this;
  }

  /** A root that is listed, or files that are written, but not both. */
  Scenario listed(String root) {
    roots.add(new Root(root, false, null));
    return this;
  }

  Scenario unlisted(String root, String... files) {
    return in("-" + root, files);
  }

  Scenario source(String file, String text) {
    sources.put(file, text);
    return this;
  }

  Scenario gives(String expected) {
    result = expected;
    return this;
  }

  Scenario warns(String id, String... messageParts) {
    rule = id;
    severity = "warning";
    message = messageParts;
    return this;
  }

  Scenario notes(String id, String... messageParts) {
    warns(id, messageParts).severity = "note";
    return this;
  }

  Scenario thenGives(String expected) {
    fixedResult = expected;
    return this;
  }

  /** For a fix that is more than a call. */
  Scenario fixedBy(UnaryOperator<Scenario> change) {
    fix = change;
    return this;
  }

  Scenario code(String other) {
    code = other;
    return this;
  }

  Scenario clearRoots() {
    roots.clear();
    return this;
  }

  Scenario fixed(String suggestion) {
    Scenario copy = new Scenario(title, code);
    copy.roots.addAll(roots);
    copy.sources.putAll(sources);
    copy.result = fixedResult;
    if (fix != null) {
      return fix.apply(copy);
    }
    assertThat(code).as("a place for the fix of: %s", title).contains("«");
    return copy.code(
        code.substring(0, code.indexOf('«')) + suggestion + code.substring(code.indexOf('»') + 1));
  }

  @Override
  public String toString() {
    return title;
  }
}
