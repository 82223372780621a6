package io.restrace.explain;

import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import java.io.File;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The file is in the source tree of the project that a root was built from, but not in the root.
 */
final class LostByBuild implements Rule {
  private static final List<String> OUTPUTS =
      Arrays.asList("target", "build", "out", "bin", "classes");
  private static final int MAX_DEPTH = 4;
  private static final String RESOURCES = "src/main/resources/";
  private static final String[] SOURCES = {
    RESOURCES,
    "src/main/java/",
    "src/main/kotlin/",
    "src/main/groovy/",
    "src/main/scala/",
    "src/test/resources/",
    "src/test/java/",
    "src/"
  };

  @Override
  public @Nullable Finding examine(Inquiry inquiry) {
    Map<File, Place> projects = new LinkedHashMap<>();
    Set<File> underTest = new HashSet<>();
    for (Place place :
        inquiry.request.onServletContext ? Collections.<Place>emptyList() : inquiry.searched()) {
      File project = projectOf(place);
      if (project != null && isTestOutput(place)) {
        underTest.add(project);
        projects.putIfAbsent(project, place);
      } else if (project != null
          && (!projects.containsKey(project) || isTestOutput(projects.get(project)))) {
        projects.put(project, place);
      }
    }
    for (Map.Entry<File, Place> project : projects.entrySet()) {
      for (String source : SOURCES) {
        boolean testOnly = source.startsWith("src/test/") && !underTest.contains(project.getKey());
        File folder = new File(project.getKey(), source);
        // Libraries look for a test configuration in every run.
        Finding finding =
            !folder.isDirectory() || (testOnly && !inquiry.caller().isOwnCode())
                ? null
                : search(folder, source, testOnly, project.getValue(), inquiry);
        if (finding != null) {
          return finding;
        }
      }
    }
    return null;
  }

  private static @Nullable Finding search(
      File folder, String source, boolean testOnly, Place output, Inquiry inquiry) {
    Place tree = inquiry.surroundings.place(null, folder.toURI().toString());
    for (Guess guess : inquiry.guesses()) {
      String name = inquiry.request.resolve(guess.name);
      if (guess.weak
          || name.endsWith(".java")
          || !tree.root.holdsFile(name)
          || !tree.heldAt(name, inquiry.lookup.time)) {
        continue;
      }
      String fix =
          source.endsWith("/resources/") && !testOnly
              ? "build again; if it stays out, check the build's resource includes and excludes"
              : source.equals("src/")
                  ? "have the build copy it to " + output
                  : "move it to "
                      + (testOnly || source.startsWith("src/main/")
                          ? RESOURCES
                          : "src/test/resources/")
                      + name;
      return inquiry.finding(
          "lost-by-build",
          true,
          Wording.path(new File(folder, name))
              + (testOnly ? " is for tests only, and is not in " : " was not copied to ")
              + output
              + guess.andWhy(),
          guess.causes.isEmpty() ? fix : fix + "; then " + inquiry.request.call(name, guess.anchor),
          tree.evidence(Evidence.CANDIDATE, name));
    }
    return null;
  }

  /** The folder that holds both {@code src} and the output folder that the root lies in. */
  private static @Nullable File projectOf(Place place) {
    File at = place.root.file();
    for (int depth = 0; at != null && depth < MAX_DEPTH; depth++, at = at.getParentFile()) {
      if (OUTPUTS.contains(at.getName()) && new File(at.getParentFile(), "src").isDirectory()) {
        return at.getParentFile();
      }
    }
    return null;
  }

  /** As Maven, Gradle, sbt and the IDEs name it. */
  static boolean isTestOutput(Place place) {
    String url = place.root.url;
    return url.endsWith("/test-classes/")
        || url.endsWith("/test/")
        || url.endsWith("/test/classes/")
        || url.endsWith("/test/resources/");
  }
}
