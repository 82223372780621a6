package io.restrace.explain;

import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import java.io.File;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A name that a folder answered, and that the same files in a jar would not. */
final class FolderOnlyName implements Rule {
  static final String ID = "folder-only-name";

  @Override
  public @Nullable Finding examine(Inquiry inquiry) {
    Place winner = inquiry.winner();
    if (winner == null || !winner.root.isFolder() || inquiry.request.onServletContext) {
      return null;
    }
    String name = inquiry.request.resolved();
    String plain =
        DotSegments.normalize(
            winner.root.holds(name) && File.separatorChar == '\\' ? name.replace('\\', '/') : name);
    if (plain == null || plain.isEmpty() || !winner.root.holds(plain)) {
      return null;
    }
    boolean isFile = winner.root.holdsFile(plain);
    String stored = isFile ? storedName(winner, plain) : name.endsWith("/") ? plain + "/" : plain;
    if (stored.equals(name)) {
      return null;
    }
    String oddity =
        !stored.equals(plain) && isFile
            ? "the wrong letter case"
            : name.indexOf('\\') >= 0 ? "a backslash" : DotSegments.oddity(name);
    return inquiry.finding(
        ID,
        // A server tidies names itself, wherever the files are.
        inquiry.caller().isOwnCode() && !Inquiry.isWebApp(winner.loader),
        "this works only because " + winner + " is a folder; a jar does not resolve " + oddity,
        inquiry.request.call(stored, null),
        winner.evidence(Evidence.WINNER, stored));
  }

  /** The name in the letter case that it has on the disk, where Windows and macOS accept any. */
  private static String storedName(Place folder, String name) {
    try {
      String real =
          new File(folder.root.file(), name).getCanonicalPath().replace(File.separatorChar, '/');
      String tail = real.substring(Math.max(0, real.length() - name.length()));
      boolean recased = !tail.equals(name) && tail.equalsIgnoreCase(name);
      // A link may lead to such a name on any system.
      return recased && !folder.root.namesakes(name).contains(name) ? tail : name;
    } catch (IOException e) {
      return name;
    }
  }
}
