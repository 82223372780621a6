package io.restrace.explain;

import io.restrace.event.Loader;
import io.restrace.event.Lookup;
import io.restrace.roots.Names;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The code that made a lookup. Libraries probe for files that are mostly absent, so evidence that
 * convicts the application's own code is often too weak for theirs.
 */
final class Caller {
  private static final String[] JDK_PACKAGES = {
    "java.", "javax.", "jdk.", "sun.", "com.sun.", "org.w3c.", "org.xml."
  };

  /** Empty if it is not known. */
  final String className;

  /** The root that its class lies in. */
  final @Nullable Place place;

  private final Inquiry inquiry;
  private @Nullable CallSite site;
  private @Nullable Boolean ownCode;

  Caller(Inquiry inquiry) {
    this.inquiry = inquiry;
    className = Objects.toString(inquiry.lookup.callerClass(), "");
    place = className.isEmpty() ? null : locate();
  }

  private @Nullable Place locate() {
    Lookup lookup = inquiry.lookup;
    Surroundings surroundings = inquiry.surroundings;
    if (lookup.callerLoader != null) {
      return ClassFiles.locate(
          className, Collections.singletonList(lookup.callerLoader), surroundings);
    }
    // Java 8 does not show a frame's loader.
    List<Loader> likely = Inquiry.lineage(lookup.loader);
    likely.addAll(Inquiry.lineage(lookup.contextLoader));
    Place found = ClassFiles.locate(className, likely, surroundings);
    return found != null || isJdkName(className)
        ? found
        : ClassFiles.locate(className, surroundings.liveLoaders(inquiry.subject), surroundings);
  }

  static boolean isJdkName(String name) {
    String dotted = name.replace('/', '.');
    for (String prefix : JDK_PACKAGES) {
      if (dotted.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  @Nullable Loader loader() {
    return inquiry.lookup.callerLoader != null || place == null
        ? inquiry.lookup.callerLoader
        : place.loader;
  }

  /** The root of the class that the lookup is on behalf of: the anchor, or else the caller. */
  @Nullable Place home() {
    Lookup lookup = inquiry.lookup;
    return lookup.anchor == null || lookup.anchor.equals(className) || lookup.loader == null
        ? place
        : ClassFiles.locate(
            lookup.anchor, Collections.singletonList(lookup.loader), inquiry.surroundings);
  }

  CallSite site() {
    if (site == null) {
      byte[] bytes = classFile();
      site = bytes == null ? new CallSite() : CallSite.read(bytes, inquiry.lookup);
    }
    return site;
  }

  byte @Nullable [] classFile() {
    return place == null ? null : ClassFiles.read(place, className);
  }

  /** Whether the name was chosen by code that the user can change. */
  boolean isOwnCode() {
    if (ownCode == null) {
      ownCode = choseTheName() && isApplication();
    }
    return ownCode;
  }

  /** Whether it spells out the name, and the place is its own root. */
  boolean namesOwnFileIn(Place candidate) {
    return candidate.isSameRoot(place) && site().spellsOutName;
  }

  /** False where the JDK made the lookup for ends of its own. */
  boolean choseTheName() {
    String via = inquiry.lookup.via;
    Request request = inquiry.request;
    if (request.forService && "ServiceLoader".equals(via)) {
      return !isJdkName(Names.fileOf(request.name))
          || ClassFiles.mentions(classFile(), "java/util/ServiceLoader");
    }
    return via == null || (request.forBundle && !isJdkName(request.name));
  }

  private boolean isApplication() {
    if (place == null) {
      // Source files and scripts that are compiled in memory.
      return !className.isEmpty() && (className.indexOf('.') < 0 || isUnderMain());
    }
    return place.isPublished()
        ? isUnderMain() && inquiry.isApplication(place)
        : !isMergedInto(place);
  }

  /** A main jar often has its libraries merged in; their packages start with other domains. */
  private boolean isMergedInto(Place jar) {
    String main = inquiry.surroundings.mainClass();
    int first = main.indexOf('.');
    int end = Math.max(first, main.indexOf('.', first + 1));
    return !jar.isClassesFolder()
        && !className.startsWith(main.substring(0, end + 1))
        && jar.root.holdsFile(ClassFiles.nameOf(main));
  }

  private boolean isUnderMain() {
    String main = inquiry.surroundings.mainClass();
    String mainPackage = main.substring(0, main.lastIndexOf('.') + 1);
    return mainPackage.isEmpty()
        ? className.indexOf('.') < 0
        : className.startsWith(mainPackage) && !isJdkName(main);
  }
}
