package io.restrace.roots;

import java.io.File;

/** Tells whether a file is still the one that was read. */
final class Stamp {
  final long modified;
  private final long length;
  private final File file;

  Stamp(File file) {
    this.file = file;
    modified = file.lastModified();
    length = file.length();
  }

  boolean isCurrent() {
    return file.lastModified() == modified && file.length() == length;
  }
}
