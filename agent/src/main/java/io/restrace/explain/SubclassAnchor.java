package io.restrace.explain;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** {@code getClass()} is a subclass or proxy in another package than the class with the file. */
final class SubclassAnchor implements Slip {
  @Override
  public void undo(Guess from, Inquiry inquiry, List<Guess> out) {
    String anchor = inquiry.lookup.anchor;
    String caller = inquiry.lookup.callerClass();
    if (anchor == null || caller == null || anchor.equals(caller) || from.name.startsWith("/")) {
      return;
    }
    List<String> others = ClassFiles.lineage(anchor, inquiry.searched());
    // A proxy has no class file to show what it extends.
    others.add(0, caller);
    Set<String> tried = new HashSet<>();
    tried.add(inquiry.request.base);
    for (String other : others) {
      String directory = Request.packageOf(other);
      if (!Caller.isJdkName(other) && tried.add(directory)) {
        String cause =
            (inquiry.caller().site().callsGetClass ? "getClass() is " : "the class asked is ")
                + anchor
                + ", so the name is taken from that package and not from "
                + other
                + "'s";
        out.add(from.then("subclass-anchor", "/" + directory + from.name, cause).on(other));
      }
    }
  }
}
