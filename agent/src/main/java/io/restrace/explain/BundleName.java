package io.restrace.explain;

import io.restrace.event.Finding;
import io.restrace.roots.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** A bundle of which no file is found in any locale, because of its base name. */
final class BundleName implements Rule {
  private static final String SUFFIX = Request.BUNDLE_SUFFIX;

  private final WrongName[] searches = {
    new WrongName(),
    new WrongName(
        new LetterCase(), new UnicodeForm(), new Relocated(), new OtherFolder(), new NearName())
  };

  /** Whether the miss is one of the many that finding a bundle takes. */
  static boolean isProbe(Inquiry inquiry) {
    if (!"ResourceBundle".equals(inquiry.lookup.via)) {
      return false;
    }
    String stem = Request.stem(inquiry.request.resolved());
    if (!inquiry.request.forBundle || hasLocale(Names.fileOf(stem))) {
      return true;
    }
    for (Place place : inquiry.searched()) {
      for (String file : place.root.filesIn(Names.directoryOf(stem))) {
        if (file.startsWith(stem + "_") && !place.root.holdsFile(stem + SUFFIX)) {
          return true;
        }
      }
      if (place.root.holdsFile(stem + "_" + Locale.getDefault().getLanguage() + ".class")) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasLocale(String stem) {
    List<String> languages = Arrays.asList(Locale.getISOLanguages());
    StringTokenizer parts = new StringTokenizer(stem.substring(stem.indexOf('_') + 1), "_");
    while (stem.indexOf('_') >= 0 && parts.hasMoreTokens()) {
      if (languages.contains(parts.nextToken())) {
        return true;
      }
    }
    return stem.contains("__");
  }

  @Override
  public @Nullable Finding examine(Inquiry inquiry) {
    Request request = inquiry.request;
    if (!request.forBundle) {
      return null;
    }
    Locale locale = Locale.getDefault();
    // A bundle need not have a file for the root locale.
    for (String ending : new String[] {"", "_" + locale.getLanguage(), "_" + locale}) {
      for (WrongName search : searches) {
        Guess guess = search.best(guesses(ending + SUFFIX, inquiry), inquiry);
        String file = guess == null ? "" : request.resolve(guess.name);
        if (guess != null && file.endsWith(ending + SUFFIX)) {
          String base = file.substring(0, file.length() - ending.length() - SUFFIX.length());
          if (base.indexOf('.') < 0) {
            return WrongName.report(
                "bundle-name", guess, request.call(base + SUFFIX, null), inquiry);
          }
        }
      }
    }
    return null;
  }

  private static List<Guess> guesses(String ending, Inquiry inquiry) {
    String stem = Request.stem(inquiry.request.name);
    List<Guess> guesses = Slips.guesses(stem + ending, inquiry);
    // The dot of an extension has become a slash, as that of a package does.
    String extension = SUFFIX.replace('.', '/');
    if (stem.endsWith(extension)) {
      String plain = stem.substring(0, stem.length() - extension.length()) + ending;
      for (Guess guess : Slips.guesses(plain, inquiry)) {
        guesses.add(guess.then("", guess.name, "a base name has no " + Wording.quote(SUFFIX)));
      }
    }
    return guesses;
  }
}
