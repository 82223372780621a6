package io.restrace.explain;

import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import io.restrace.event.Outcome;
import io.restrace.roots.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reports the likeliest guess that the loader would have found. */
final class WrongName implements Rule {
  private final Slip[] lastSlips;

  /** Each guess is taken one step further by one of these slips, if any are given. */
  WrongName(Slip... lastSlips) {
    this.lastSlips = lastSlips;
  }

  @Override
  public @Nullable Finding examine(Inquiry inquiry) {
    // Nobody passes these names: they are made of a type's or a bundle's.
    if (inquiry.request.forBundle || inquiry.request.forService) {
      return null;
    }
    Guess guess = best(inquiry.guesses(), inquiry);
    if (guess == null) {
      return null;
    }
    String name = inquiry.request.resolve(guess.name);
    String fix =
        mayMoveFile(guess, inquiry)
            ? moveFile(guess, inquiry)
            : inquiry.request.call(name, guess.anchor);
    return report(guess.rule, guess, fix, inquiry);
  }

  /** Whether the file is the user's to change, and the call is not. */
  private boolean mayMoveFile(Guess guess, Inquiry inquiry) {
    Caller caller = inquiry.caller();
    boolean dottedFolder =
        guess.rule.equals(DottedName.ID) && slashes(guess.name) < slashes(inquiry.request.name);
    return guess.causes.size() == 1
        && (lastSlips.length > 0 || guess.weak || dottedFolder)
        && caller.place != null
        && (!caller.isOwnCode() || (caller.place.isPublished() && !caller.site().spellsOutName))
        && !Objects.requireNonNull(holderOf(guess, inquiry)).isPublished();
  }

  private static int slashes(String name) {
    return name.length() - name.replace("/", "").length();
  }

  private static String moveFile(Guess guess, Inquiry inquiry) {
    String asked = inquiry.request.resolved();
    String real = inquiry.request.resolve(guess.name);
    return (Names.directoryOf(asked).equals(Names.directoryOf(real)) ? "rename" : "move")
        + (Objects.requireNonNull(holderOf(guess, inquiry)).root.holdsFile(real)
            ? " the file to "
            : " the folder to ")
        + Wording.quote(asked)
        + "; or, if you chose that name, change it to "
        + Wording.quote(guess.name);
  }

  @Nullable Guess best(List<Guess> guesses, Inquiry inquiry) {
    if (lastSlips.length == 0) {
      return firstFound(guesses, inquiry);
    }
    for (Slip slip : lastSlips) {
      for (Guess guess : guesses) {
        List<Guess> further = new ArrayList<>();
        slip.undo(guess, inquiry, further);
        Guess found = firstFound(further, inquiry);
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }

  private static @Nullable Guess firstFound(List<Guess> guesses, Inquiry inquiry) {
    for (Guess guess : guesses) {
      if (!guess.causes.isEmpty() && holderOf(guess, inquiry) != null) {
        return guess;
      }
    }
    return null;
  }

  private static @Nullable Place holderOf(Guess guess, Inquiry inquiry) {
    String name = inquiry.request.resolve(guess.name);
    // A fix must work from a jar too.
    String plain = DotSegments.normalize(name);
    Place place =
        plain != null && (name.equals(plain) || name.equals(plain + "/"))
            ? inquiry.holderAmong(inquiry.searched(), name)
            : null;
    if (plain == null
        || place == null
        || (place.root.holdsFile(plain) ? name.endsWith("/") : inquiry.request.isStream())) {
      return null;
    }
    // That one library has a file like the one that another looks for means nothing.
    Caller caller = inquiry.caller();
    // Nor does its own file, when it gathers what other jars may add.
    boolean gathers =
        inquiry.lookup.outcome == Outcome.ENUMERATION && !guess.rule.equals(Relocated.ID);
    return !guess.weak
            || caller.isOwnCode()
            || (caller.namesOwnFileIn(place) && !gathers)
            || (caller.choseTheName() && inquiry.isApplication(place))
        ? place
        : null;
  }

  static Finding report(String rule, Guess guess, String call, Inquiry inquiry) {
    String name = inquiry.request.resolve(guess.name);
    Place place = Objects.requireNonNull(holderOf(guess, inquiry));
    String opening = PackageNotOpen.opening(place, name, inquiry);
    return inquiry.finding(
        rule,
        isMistake(guess, place, inquiry),
        guess.why() + "; " + Wording.isIn(name, place),
        opening == null ? call : call + ", and " + opening,
        place.evidence(Evidence.CANDIDATE, name));
  }

  /** A library may look for an override of a default that it keeps under a like name. */
  private static boolean isMistake(Guess guess, Place place, Inquiry inquiry) {
    Caller caller = inquiry.caller();
    if (!guess.weak) {
      return caller.choseTheName();
    }
    // So may code that has just read the like file by its right name.
    for (Trail.Mark earlier : inquiry.subject.earlier) {
      if (inquiry.request.resolve(guess.name).equals(earlier.lookup.resolvedName)
          && caller.className.equals(earlier.lookup.callerClass())) {
        return false;
      }
    }
    return (caller.isOwnCode() && inquiry.isApplication(place))
        || (guess.rule.equals(Relocated.ID) && caller.namesOwnFileIn(place));
  }
}
