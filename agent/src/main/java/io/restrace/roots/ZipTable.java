package io.restrace.roots;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds a zip's entries by name, by loose file name and by directory, at 8 to 16 bytes an entry. It
 * holds hashes and positions, and reads the names that a question leads to from the zip.
 */
final class ZipTable {
  private static final int POSITION_BITS = 28;
  private static final int NAME_BITS = 14;
  private static final long POSITION_MASK = (1L << POSITION_BITS) - 1;
  private static final int MAX_ENTRIES = 400_000;
  private static final String VERSIONS = "META-INF/versions/";

  private final Zip zip;

  /** The loose file name's hash, then the whole name's, then the position. */
  private final Longs byName = new Longs();

  /** The directory's hash, then the position. Classes are left out. */
  private final Longs byDirectory = new Longs();

  private final Longs directories = new Longs();

  /** False for a zip that is too large to index, which is searched from end to end instead. */
  private boolean indexed;

  /** The releases that have a folder under {@code META-INF/versions}. */
  final BitSet releases = new BitSet();

  ZipTable(Zip zip) throws IOException {
    this.zip = zip;
    indexed = zip.directorySize() <= POSITION_MASK;
    String previous = "";
    try (Zip.Cursor cursor = zip.entries()) {
      for (Zip.Entry entry = cursor.next(); entry != null && indexed; entry = cursor.next()) {
        String directory = Names.directoryOf(entry.name);
        byName.add(nameKey(entry.name) | entry.position);
        if (!Names.isClass(entry.name) && !entry.name.endsWith("/")) {
          byDirectory.add((hash(directory) << POSITION_BITS) | entry.position);
        }
        if (!directory.equals(previous)) {
          addDirectories(directory, previous);
          previous = directory;
        }
        indexed = byName.size <= MAX_ENTRIES && directories.size <= MAX_ENTRIES;
      }
    }
    byName.seal(indexed);
    byDirectory.seal(indexed);
    directories.seal(indexed);
  }

  private void addDirectories(String directory, String previous) {
    long hash = 0;
    boolean known = true;
    for (int i = 0; i < directory.length(); i++) {
      char c = directory.charAt(i);
      hash = step(hash, c);
      known &= i < previous.length() && previous.charAt(i) == c;
      if (c == '/' && !known) {
        directories.add(hash);
      }
    }
    if (directory.startsWith(VERSIONS)) {
      int release = 0;
      for (int i = VERSIONS.length(); i < directory.length() && release < 1000; i++) {
        int digit = Character.digit(directory.charAt(i), 10);
        if (digit < 0) {
          break;
        }
        release = release * 10 + digit;
      }
      releases.set(release);
    }
  }

  long weight() {
    return 8L * (byName.size + byDirectory.size + directories.size);
  }

  List<Zip.Entry> named(String name) throws IOException {
    return select(byName, nameKey(name), POSITION_BITS, Match.NAME, name);
  }

  List<Zip.Entry> namesakes(String name) throws IOException {
    String loose = Names.loose(Names.fileOf(name));
    return select(byName, nameKey(name), POSITION_BITS + NAME_BITS, Match.LOOSE_FILE, loose);
  }

  List<Zip.Entry> filesIn(String directory) throws IOException {
    long key = hash(directory) << POSITION_BITS;
    return select(byDirectory, key, POSITION_BITS, Match.DIRECTORY, directory);
  }

  boolean hasDirectory(String directory) throws IOException {
    return indexed
        ? Arrays.binarySearch(directories.values, hash(directory)) >= 0
        : !search(null, Match.PREFIX, directory).isEmpty();
  }

  /** The matching entries among those whose keys equal {@code key} but for the low bits. */
  private List<Zip.Entry> select(Longs keys, long key, int lowBits, Match match, String text)
      throws IOException {
    if (!indexed) {
      return search(null, match, text);
    }
    int found = Arrays.binarySearch(keys.values, key >> lowBits << lowBits);
    int from = found < 0 ? -found - 1 : found;
    int to = from;
    while (to < keys.size
        && to - from < Root.MAX_NAMES
        && keys.values[to] >> lowBits == key >> lowBits) {
      to++;
    }
    if (to == from) {
      return Collections.emptyList();
    }
    long[] positions = new long[to - from];
    for (int i = from; i < to; i++) {
      positions[i - from] = keys.values[i] & POSITION_MASK;
    }
    Arrays.sort(positions);
    return search(positions, match, text);
  }

  /** Looks at the entries at those positions, or at all of them. */
  private List<Zip.Entry> search(long @Nullable [] positions, Match match, String text)
      throws IOException {
    List<Zip.Entry> entries = new ArrayList<>();
    try (Zip.Cursor cursor = zip.entries()) {
      for (int i = 0;
          positions == null ? entries.size() < Root.MAX_NAMES : i < positions.length;
          i++) {
        if (positions != null) {
          cursor.skipTo(positions[i]);
        }
        Zip.Entry entry = cursor.next();
        if (entry == null) {
          break;
        } else if (match.test(entry.name, text)) {
          entries.add(entry);
        }
      }
    }
    return entries;
  }

  private static long nameKey(String name) {
    // Directories have no file name, and would all share one hash.
    long file = hash(name.endsWith("/") ? name : Names.loose(Names.fileOf(name)));
    long whole = hash(name) >>> (Long.SIZE - NAME_BITS);
    return ((file << NAME_BITS) | whole) << POSITION_BITS;
  }

  private static long hash(String text) {
    long hash = 0;
    for (int i = 0; i < text.length(); i++) {
      hash = step(hash, text.charAt(i));
    }
    return hash;
  }

  private static long step(long hash, char c) {
    return Long.rotateLeft((hash + c + 1) * 0x9e3779b97f4a7c15L, 29);
  }

  private enum Match {
    NAME,
    LOOSE_FILE,
    DIRECTORY,
    PREFIX;

    boolean test(String name, String text) {
      if (this == NAME || this == PREFIX) {
        return this == NAME ? name.equals(text) : name.startsWith(text);
      }
      return !name.endsWith("/")
          && !Names.isClass(name)
          && text.equals(
              this == DIRECTORY ? Names.directoryOf(name) : Names.loose(Names.fileOf(name)));
    }
  }

  private static final class Longs {
    long[] values = new long[16];
    int size;

    void add(long value) {
      if (size == values.length) {
        values = Arrays.copyOf(values, size + size / 2);
      }
      values[size++] = value;
    }

    void seal(boolean keep) {
      size = keep ? size : 0;
      values = Arrays.copyOf(values, size);
      Arrays.sort(values);
    }
  }
}
