package io.restrace.explain;

import io.restrace.event.Element;
import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import io.restrace.event.Loader;
import io.restrace.event.Lookup;
import io.restrace.event.Outcome;
import io.restrace.event.Severity;
import io.restrace.event.Step;
import io.restrace.roots.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the rules can learn about one case. Each part is worked out when it is first asked for. */
final class Inquiry {
  final Case subject;
  final Lookup lookup;
  final Request request;
  final Surroundings surroundings;
  private final Map<String, Map<String, Place>> namesakes = new HashMap<>();
  private @Nullable List<Place> searched;
  private @Nullable List<Guess> guesses;
  private @Nullable Caller caller;

  Inquiry(Case subject, Surroundings surroundings) {
    this.subject = subject;
    this.surroundings = surroundings;
    lookup = subject.lookup;
    request = new Request(lookup);
    surroundings.refreshFor(subject);
    if (!request.stripsSlash && request.name.startsWith("/")) {
      request.stripsSlash = loaderStripsSlash();
    }
  }

  /**
   * A web application's loader does so for its own roots; some others show it by finding a name.
   */
  private boolean loaderStripsSlash() {
    if (subject.answer != null) {
      return true;
    }
    Place holder = holder(request.name.substring(1));
    return isWebApp(owner())
        && lookup.outcome != Outcome.ENUMERATION
        && (holder == null || holder.belongsTo(owner()));
  }

  /**
   * The loader that was asked; for one within a web application, such as a JSP's, the
   * application's.
   */
  @Nullable Loader owner() {
    for (Loader at = lookup.loader; at != null; at = at.parent) {
      if (isWebApp(at)) {
        return at;
      }
    }
    return lookup.loader;
  }

  static boolean isWebApp(@Nullable Loader loader) {
    return loader != null && loader.label.startsWith("webapp:");
  }

  /** The roots of the loaders that were consulted, in that order, and of the one that was asked. */
  List<Place> searched() {
    if (searched == null) {
      searched = new ArrayList<>();
      Set<Integer> loaders = new HashSet<>();
      for (Step step : lookup.path) {
        addPlaces(step.loader, loaders, searched);
      }
      addPlaces(lookup.loader, loaders, searched);
    }
    return searched;
  }

  /** Those, and then the roots that the search would have come to had it not found the name. */
  List<Place> reachable() {
    List<Place> places = new ArrayList<>();
    Set<Integer> loaders = new HashSet<>();
    for (Step step : lookup.path) {
      addPlaces(step.loader, loaders, places);
    }
    for (Loader loader : lineage(lookup.loader)) {
      if (loader == lookup.loader || !request.skipsParents()) {
        addPlaces(loader, loaders, places);
      }
    }
    return places;
  }

  private void addPlaces(@Nullable Loader loader, Set<Integer> added, List<Place> out) {
    if (loader != null && added.add(loader.id)) {
      for (Place place : surroundings.placesOf(loader)) {
        // A class in a named module sees that module alone.
        if (lookup.module == null || lookup.module.equals(place.module())) {
          out.add(place);
        }
      }
    }
  }

  /** The loader's ancestors from the top, and then itself. */
  static List<Loader> lineage(@Nullable Loader loader) {
    List<Loader> loaders = new ArrayList<>();
    for (Loader at = loader; at != null; at = at.parent) {
      loaders.add(0, at);
    }
    return loaders;
  }

  /** The first searched root that has the name now. */
  @Nullable Place holder(String name) {
    for (Place place : searched()) {
      if (place.root.holds(name)) {
        return place;
      }
    }
    return null;
  }

  /** The first of the places that had the name when it was looked up. */
  @Nullable Place holderAmong(List<Place> places, String name) {
    for (Place place : places) {
      if (!name.isEmpty() && place.heldAt(name, lookup.time)) {
        return place;
      }
    }
    return null;
  }

  /** The files in the searched roots whose last part reads like this one's, with their holders. */
  Map<String, Place> namesakes(String name) {
    String key = Names.loose(Names.fileOf(name));
    Map<String, Place> found = namesakes.get(key);
    if (found == null) {
      found = new LinkedHashMap<>();
      for (Place place : key.isEmpty() ? Collections.<Place>emptyList() : searched()) {
        for (String namesake : place.root.namesakes(name)) {
          found.putIfAbsent(namesake, place);
        }
      }
      namesakes.put(key, found);
    }
    return found;
  }

  /** The name as passed, and then what it may have been meant as, fewest slips first. */
  List<Guess> guesses() {
    if (guesses == null) {
      guesses = Slips.guesses(request.name, this);
    }
    return guesses;
  }

  /** The root that answered; null if that is not known, or is the JDK's or restrace's. */
  @Nullable Place winner() {
    Element answer = subject.answer;
    if (answer != null && answer.loader != null) {
      for (Place place : surroundings.placesOf(answer.loader)) {
        if (place.root.url.equals(answer.root)) {
          return place;
        }
      }
    }
    return null;
  }

  Caller caller() {
    if (caller == null) {
      caller = new Caller(this);
    }
    return caller;
  }

  /** Whether the place is the application's own, and not a library that it uses. */
  boolean isApplication(Place place) {
    return !place.isPublished()
        || place.root.holdsFile(ClassFiles.nameOf(surroundings.mainClass()));
  }

  Finding finding(String rule, boolean warning, String message, String fix, Evidence... evidence) {
    return new Finding(
        lookup,
        rule,
        warning ? Severity.WARNING : Severity.NOTE,
        message,
        fix,
        Arrays.asList(evidence));
  }
}
