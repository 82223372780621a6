package io.restrace.explain;

import io.restrace.roots.Names;
import java.util.List;

/** A package written with dots, or a folder that was made with dots in its name. */
final class DottedName implements Slip {
  static final String ID = "dotted-name";
  private static final String CAUSE = "folders are separated by slashes, not dots";
  private static final String ONE_FOLDER = "one folder with dots in its name";

  @Override
  public void undo(Guess from, Inquiry inquiry, List<Guess> out) {
    Request request = inquiry.request;
    String name = request.resolve(from.name);
    if (name.startsWith("/") || name.startsWith(".") || name.contains("/.")) {
      return;
    }
    String directory = Names.directoryOf(name);
    String file = Names.fileOf(name);
    String stem = Request.stem(name);
    if (directory.indexOf('.') >= 0) {
      out.add(from.then(ID, request.fromRoot(directory.replace('.', '/') + file), CAUSE));
    }
    if (Names.fileOf(stem).indexOf('.') >= 0) {
      out.add(
          from.then(
              ID, request.fromRoot(stem.replace('.', '/') + name.substring(stem.length())), CAUSE));
    }
    if (file.indexOf('.') >= 0) {
      // A package, asked for as a directory.
      out.add(from.then(ID, request.fromRoot(name.replace('.', '/')), CAUSE).weak());
    }
    if (directory.indexOf('/') < directory.length() - 1) {
      String dotted = directory.substring(0, directory.length() - 1).replace('/', '.');
      out.add(
          from.then(ID, request.fromRoot(dotted + "/" + file), "the file lies in " + ONE_FOLDER));
    }
    if (!directory.isEmpty() && !file.isEmpty() && name.indexOf('.') < 0) {
      String dotted = name.replace('/', '.');
      Place holder = inquiry.holder(dotted);
      if (holder != null && holder.root.hasDirectory(dotted)) {
        out.add(from.then(ID, request.fromRoot(dotted), "this was made as " + ONE_FOLDER));
      }
    }
  }
}
