package io.restrace.explain;

import java.util.List;

/** Windows separators, often from {@code File.separator} or {@code Path.toString()}. */
final class Backslash implements Slip {
  @Override
  public void undo(Guess from, Inquiry inquiry, List<Guess> out) {
    if (from.name.indexOf('\\') >= 0) {
      out.add(
          from.then(
              "backslash",
              from.name.replace('\\', '/'),
              "names are separated by / on every system"));
    }
  }
}
