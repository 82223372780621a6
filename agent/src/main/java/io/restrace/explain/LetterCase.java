package io.restrace.explain;

import io.restrace.roots.Names;

/** The wrong letter case, which a folder on Windows or macOS forgives and a jar does not. */
final class LetterCase extends Likeness {
  LetterCase() {
    super("letter-case", "names are case-sensitive");
  }

  @Override
  String blur(String name) {
    return Names.caseless(name);
  }

  @Override
  boolean accounts(String asked, String real) {
    return !Names.composed(asked).equals(Names.composed(real));
  }
}
