package io.restrace.explain;

import java.util.ArrayList;
import java.util.List;

/** Combines the slips that show in a name itself. */
final class Slips {
  private static final int MAX_GUESSES = 96;

  /** From the outside in: a later one works on what the earlier ones leave. */
  private static final Slip[] IN_NAME = {
    new WhiteSpace(),
    new UrlPrefix(),
    new PercentEncoding(),
    new Backslash(),
    new FileSystemPath(),
    new LeadingSlash(),
    new SubclassAnchor(),
    new PackageRelative(),
    new RootRelative(),
    new DotSegments(),
    new DottedName()
  };

  private Slips() {}

  static List<Guess> guesses(String name, Inquiry inquiry) {
    List<Guess> guesses = new ArrayList<>();
    guesses.add(new Guess(name));
    for (Slip slip : IN_NAME) {
      for (int i = 0, known = guesses.size(); i < known && guesses.size() < MAX_GUESSES; i++) {
        slip.undo(guesses.get(i), inquiry, guesses);
      }
    }
    List<Guess> fewestFirst = new ArrayList<>();
    for (int slips = 0; fewestFirst.size() < guesses.size(); slips++) {
      for (Guess guess : guesses) {
        if (guess.causes.size() == slips) {
          fewestFirst.add(guess);
        }
      }
    }
    return fewestFirst;
  }
}
