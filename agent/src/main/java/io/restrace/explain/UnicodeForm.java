package io.restrace.explain;

import io.restrace.roots.Names;

/** An accented letter that is one character in one name and two in the other. */
final class UnicodeForm extends Likeness {
  UnicodeForm() {
    super("unicode-form", "the names look alike, but one has its accents as separate characters");
  }

  @Override
  String blur(String name) {
    return Names.composed(name);
  }
}
