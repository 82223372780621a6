package io.restrace.explain;

import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import io.restrace.event.Lookup;
import io.restrace.event.Severity;
import io.restrace.loaders.Roots;
import io.restrace.roots.Names;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells whether a miss was one of several tries, of which another succeeded. */
final class Recovery {
  /** Short enough for the finding to stand under its lookup in the text output. */
  static final long BRIEF_MILLIS = 50;

  /** For a caller whose code looks as if it will try again. */
  static final long PATIENT_MILLIS = 1000;

  private final Case missed;
  final boolean ownCode;
  private final boolean mayTryAgain;
  private final boolean wrongLoader;

  /** If so, what the same class finds next belongs to another call, such as a second request. */
  private final boolean lastTry;

  private final Set<String> files = new HashSet<>();

  /** A library that gets a like-named file from its own jar has still not found the user's. */
  private final @Nullable String library;

  /** Whether the thread has been seen to go on to other things. */
  private boolean movedOn;

  Recovery(Inquiry inquiry, Finding finding) {
    missed = inquiry.subject;
    ownCode = inquiry.caller().isOwnCode();
    mayTryAgain = inquiry.caller().site().mayTryAgain;
    lastTry = ownCode && missed.lookup.via == null && inquiry.caller().site().isLastTry;
    wrongLoader = finding.rule.equals(WrongLoader.ID);
    files.add(fileOf(missed.lookup));
    Place home = inquiry.caller().place;
    boolean aside = !ownCode && finding.severity == Severity.NOTE && home != null;
    for (Evidence evidence : finding.evidence) {
      aside &= home != null && !home.root.url.equals(evidence.root);
      files.add(Names.loose(Names.fileOf(Roots.decode(evidence.url))));
    }
    library = aside && home != null ? home.root.url : null;
  }

  boolean happened() {
    return foundEarlier() || (!lastTry && foundLater());
  }

  boolean mayYetHappen() {
    return mayTryAgain
        && System.nanoTime() - missed.observedNanos < PATIENT_MILLIS * 1_000_000
        && !happened()
        && !movedOn;
  }

  /** False if the thread's trail was dropped, so that a fallback would have gone unseen. */
  boolean isKnown() {
    for (Trail.Mark mark = missed.mark; mark != null; mark = mark.next) {
      if (mark.abandoned) {
        return false;
      }
    }
    return true;
  }

  /** Libraries search a list of places to its end, and anyone may ask a list of loaders. */
  private boolean foundEarlier() {
    for (Trail.Mark mark : missed.earlier) {
      if (isAboutTheFile(mark.lookup)
          && (ownCode
              ? wrongLoader && Objects.equals(mark.lookup.caller, missed.lookup.caller)
              : Objects.equals(mark.lookup.callerClass(), missed.lookup.callerClass()))) {
        return true;
      }
    }
    return false;
  }

  private boolean foundLater() {
    Lookup miss = missed.lookup;
    boolean onlyMisses = true;
    boolean onlyThisFile = true;
    Trail.Mark mark = missed.mark == null ? null : missed.mark.next;
    for (int i = 0; mark != null && i < Trail.AHEAD; i++, mark = mark.next) {
      if (mark.lookup.time - miss.time > PATIENT_MILLIS) {
        return false;
      }
      boolean thisFile = isAboutTheFile(mark.lookup);
      boolean sameClass = Objects.equals(mark.lookup.callerClass(), miss.callerClass());
      boolean sameMethod = Objects.equals(mark.lookup.callerMethod(), miss.callerMethod());
      boolean sameSearch =
          ownCode
              ? (sameMethod && onlyMisses) || (sameClass && onlyThisFile)
              : sameClass || onlyThisFile;
      if (mark.found && thisFile && sameSearch) {
        return true;
      }
      onlyMisses &= !mark.found;
      onlyThisFile &= thisFile;
      movedOn |= i == Trail.AHEAD - 1 || (ownCode && !onlyMisses && !onlyThisFile);
    }
    return false;
  }

  private boolean isAboutTheFile(Lookup other) {
    return files.contains(fileOf(other)) && (library == null || !library.equals(other.root));
  }

  private static String fileOf(Lookup lookup) {
    return Names.loose(Names.fileOf(String.valueOf(lookup.name).replace('\\', '/')));
  }
}
