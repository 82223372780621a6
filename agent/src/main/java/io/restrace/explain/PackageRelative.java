package io.restrace.explain;

import java.util.List;

/** A name that was meant from the root, and that a {@code Class} took from its package. */
final class PackageRelative implements Slip {
  @Override
  public void undo(Guess from, Inquiry inquiry, List<Guess> out) {
    String base = inquiry.request.base;
    if (!base.isEmpty() && !from.name.startsWith("/")) {
      out.add(
          from.then(
              "package-relative",
              "/" + from.name,
              "with no leading slash, a Class looks in its own package, " + base));
    }
  }
}
