package io.restrace.explain;

import io.restrace.roots.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The file is in another folder. If many folders have one, it is a convention and no clue. */
final class OtherFolder implements Slip {
  @Override
  public void undo(Guess from, Inquiry inquiry, List<Guess> out) {
    String asked = inquiry.request.resolve(from.name);
    // What follows a dot, such as "properties", is too little to know a file by.
    if (inquiry.request.name.contains("." + Names.fileOf(asked))) {
      return;
    }
    List<String> all = sameFile(asked, inquiry);
    List<String> own = new ArrayList<>();
    // A released main jar may be a tool that the user's files are given to.
    List<String> inMainJar = new ArrayList<>();
    for (String real : all) {
      Place place = Objects.requireNonNull(inquiry.namesakes(asked).get(real));
      if (inquiry.isApplication(place)) {
        (place.isPublished() ? inMainJar : own).add(real);
      }
    }
    List<String> likely = !own.isEmpty() ? own : inMainJar.isEmpty() ? all : inMainJar;
    if (likely.size() == 1) {
      String real = likely.get(0);
      String cause =
          Names.fileOf(real).equals(Names.fileOf(asked))
              ? "the file is in another folder"
              : "the file is in another folder, and its name is in another letter case";
      out.add(from.then("other-folder", inquiry.request.fromRoot(real), cause).weak());
    }
  }

  /** The names that end in the same file, but for a jar's own records and the roots within it. */
  static List<String> sameFile(String name, Inquiry inquiry) {
    String file = Names.caseless(Names.fileOf(name));
    List<String> names = new ArrayList<>();
    for (String real : inquiry.namesakes(name).keySet()) {
      if (Names.caseless(Names.fileOf(real)).equals(file)
          && !real.equals(name)
          && !real.startsWith("META-INF/versions/")
          && !real.startsWith("META-INF/maven/")
          && !real.contains("-INF/classes/")) {
        names.add(real);
      }
    }
    return names;
  }
}
