package io.restrace.explain;

import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import io.restrace.event.Loader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The file is in the web root and was sought on the class path, or the reverse. */
final class WebRoot implements Rule {
  private static final String ID = "web-root";

  @Override
  public @Nullable Finding examine(Inquiry inquiry) {
    Request request = inquiry.request;
    if (request.forService) {
      return null;
    }
    List<Place> others = request.onServletContext ? classPath(inquiry) : webRoots(inquiry);
    for (Guess guess : others.isEmpty() ? Collections.<Guess>emptyList() : inquiry.guesses()) {
      String name = request.resolve(guess.name);
      for (String real :
          request.onServletContext ? new String[] {name} : new String[] {name, "WEB-INF/" + name}) {
        Place place = guess.weak ? null : inquiry.holderAmong(others, real);
        if (place != null && place.root.holdsFile(real)) {
          return report(guess, real, place, inquiry);
        }
      }
    }
    return null;
  }

  private static Finding report(Guess guess, String name, Place place, Inquiry inquiry) {
    Request request = inquiry.request;
    String call =
        (request.isStream() ? ".getResourceAsStream(" : ".getResource(")
            + Wording.quote("/" + name)
            + ")";
    String cause =
        request.onServletContext
            ? "a ServletContext looks in the web root, not on the class path"
            : "a loader looks on the class path, not in the web root";
    return inquiry.finding(
        ID,
        inquiry.caller().isOwnCode(),
        cause + (request.onServletContext ? guess.andWhy() : "") + "; " + Wording.isIn(name, place),
        request.onServletContext
            ? (inquiry.caller().className.endsWith("_jsp")
                    ? "getClass()"
                    : Wording.classLiteral(inquiry.caller().className))
                + call
            : request.forBundle
                ? "move it to WEB-INF/classes/" + request.resolved()
                : "getServletContext()" + call,
        place.evidence(Evidence.CANDIDATE, name));
  }

  private static List<Place> classPath(Inquiry inquiry) {
    List<Place> places = new ArrayList<>();
    for (Loader loader : Inquiry.lineage(inquiry.caller().loader())) {
      places.addAll(inquiry.surroundings.placesOf(loader));
    }
    return places;
  }

  /** Whatever the server, the web root is what holds {@code WEB-INF}. */
  private static List<Place> webRoots(Inquiry inquiry) {
    Set<String> urls = new LinkedHashSet<>();
    for (Place place : inquiry.searched()) {
      String url = place.root.url;
      int at = url.lastIndexOf("/WEB-INF/");
      if (at > 0 && place.belongsTo(inquiry.owner())) {
        boolean jarInFolder = url.startsWith("jar:file:") && url.indexOf("!/") > at;
        urls.add(url.substring(jarInFolder ? "jar:".length() : 0, at + 1));
      }
    }
    List<Place> places = new ArrayList<>();
    for (String url : urls) {
      places.add(inquiry.surroundings.place(null, url));
    }
    return places;
  }
}
