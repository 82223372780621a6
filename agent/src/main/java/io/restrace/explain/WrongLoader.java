package io.restrace.explain;

import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import io.restrace.event.Loader;
import io.restrace.event.Lookup;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The loader that was asked cannot see the file, and another can. */
final class WrongLoader implements Rule {
  static final String ID = "wrong-loader";

  @Override
  public @Nullable Finding examine(Inquiry inquiry) {
    Lookup lookup = inquiry.lookup;
    Caller caller = inquiry.caller();
    if (inquiry.request.onServletContext
        || inquiry.request.skipsParents()
        || lookup.loader == null
        || !caller.choseTheName()) {
      return null;
    }
    Finding finding = search(Inquiry.lineage(caller.loader()), View.CALLER, inquiry);
    if (finding == null) {
      finding = search(Inquiry.lineage(lookup.contextLoader), View.CONTEXT, inquiry);
    }
    return finding != null || !caller.isOwnCode()
        ? finding
        : search(inquiry.surroundings.liveLoaders(inquiry.subject), View.OTHER, inquiry);
  }

  private enum View {
    CALLER,
    CONTEXT,
    OTHER
  }

  private static @Nullable Finding search(List<Loader> loaders, View view, Inquiry inquiry) {
    Set<String> searched = new HashSet<>();
    for (Place place : inquiry.searched()) {
      searched.add(place.root.url);
    }
    List<Place> others = new ArrayList<>();
    for (Loader loader : loaders) {
      for (Place place : inquiry.surroundings.placesOf(loader)) {
        if (!searched.contains(place.root.url) && !loader.label.startsWith("webroot:")) {
          others.add(place);
        }
      }
    }
    for (Guess guess : others.isEmpty() ? Collections.<Guess>emptyList() : inquiry.guesses()) {
      String name = inquiry.request.resolve(guess.name);
      Place place = guess.weak ? null : inquiry.holderAmong(others, name);
      if (place != null && place.root.holdsFile(name)) {
        return report(guess, name, place, view, inquiry);
      }
    }
    return null;
  }

  private static Finding report(Guess guess, String name, Place place, View view, Inquiry inquiry) {
    Request request = inquiry.request;
    Caller caller = inquiry.caller();
    Evidence evidence = place.evidence(Evidence.CANDIDATE, name);
    if (guess.anchor != null && view == View.CALLER) {
      return inquiry.finding(
          guess.rule,
          true,
          guess.why() + "; " + Wording.isIn(name, place),
          request.call(name, guess.anchor),
          evidence);
    }
    String own = Wording.classLiteral(caller.className);
    String via = inquiry.lookup.via;
    String opening = PackageNotOpen.openingForLoaders(place, name);
    String fix;
    if (view == View.CALLER
        && request.onClass
        && (inquiry.lookup.callerModule == null || place.isSameRoot(caller.place))) {
      fix = own + "." + request.method + "(" + Wording.quote("/" + name) + ")";
    } else {
      String loader =
          view == View.CALLER
              ? own + ".getClassLoader()"
              : view == View.CONTEXT ? "Thread.currentThread().getContextClassLoader()" : "loader";
      fix =
          request.callOn(loader, name, via)
              + (view == View.OTHER
                  ? " on "
                      + place.label()
                      + ", or give "
                      + Objects.requireNonNull(inquiry.lookup.loader).label
                      + " the file"
                  : "")
              + (opening == null ? "" : ", and " + opening);
    }
    String whose =
        view == View.CALLER
            ? "the caller's loader"
            : view == View.CONTEXT ? "the context loader" : "another loader";
    return inquiry.finding(
        ID,
        isMistake(guess, place, view, inquiry),
        whoWasAsked(inquiry)
            + guess.andWhy()
            + "; "
            + Wording.isIn(name, place)
            + ", which only "
            + whose
            + " ("
            + place.label()
            + ") sees",
        fix,
        evidence);
  }

  private static String whoWasAsked(Inquiry inquiry) {
    Lookup lookup = inquiry.lookup;
    Loader asked = Objects.requireNonNull(lookup.loader);
    if (lookup.anchor != null) {
      return lookup.anchor
          + (lookup.module == null
              ? " belongs to the " + asked.label + " loader"
              : " looks only in its module, " + lookup.module);
    } else if (lookup.module != null) {
      return "only the module " + lookup.module + " was searched";
    } else if (isSame(asked, lookup.contextLoader)
        && lookup.thread.startsWith("ForkJoinPool.commonPool")) {
      return "a thread of the common pool has " + asked.label + " as its context loader";
    }
    return inquiry.request.method.startsWith("getSystem")
        ? "only the system loader was asked"
        : "the " + asked.label + " loader was asked";
  }

  /** Frameworks ask one loader after another, and isolate loaders from each other on purpose. */
  private static boolean isMistake(Guess guess, Place place, View view, Inquiry inquiry) {
    Caller caller = inquiry.caller();
    Loader asked = inquiry.lookup.loader;
    boolean askedAbove = false;
    for (Loader ancestor : Inquiry.lineage(place.loader)) {
      askedAbove |= isSame(ancestor, asked);
    }
    if (view == View.OTHER) {
      return askedAbove && inquiry.isApplication(place) && guess.causes.isEmpty();
    }
    boolean ambient =
        askedAbove || inquiry.request.onClass || isSame(asked, inquiry.lookup.contextLoader);
    return ambient
        && (caller.isOwnCode()
            || (caller.site().spellsOutName
                && (place.isSameRoot(caller.place) || inquiry.isApplication(place))));
  }

  private static boolean isSame(@Nullable Loader a, @Nullable Loader b) {
    return a != null && b != null && a.id == b.id;
  }
}
