package io.restrace.explain;

import java.util.List;

/** Shading moved the file and not the name in the code, or the reverse. */
final class Relocated implements Slip {
  static final String ID = "relocated";

  @Override
  public void undo(Guess from, Inquiry inquiry, List<Guess> out) {
    String asked = inquiry.request.resolve(from.name);
    if (!hasPackage(asked)) {
      return;
    }
    for (String real : OtherFolder.sameFile(asked, inquiry)) {
      String passed = inquiry.request.fromRoot(real);
      if (real.endsWith("/" + asked)) {
        String prefix = real.substring(0, real.length() - asked.length());
        out.add(
            from.then(ID, passed, "the file was moved under " + prefix + " and the name was not")
                .weak());
      } else if (asked.endsWith("/" + real)
          && hasPackage(real)
          && asked.equals(inquiry.request.resolved())) {
        String prefix = asked.substring(0, asked.length() - real.length());
        out.add(
            from.then(ID, passed, "the name was moved under " + prefix + " and the file was not")
                .weak());
      }
    }
  }

  private static boolean hasPackage(String name) {
    return name.indexOf('/') < name.lastIndexOf('/');
  }
}
