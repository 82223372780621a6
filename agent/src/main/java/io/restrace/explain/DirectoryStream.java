package io.restrace.explain;

import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import io.restrace.roots.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A directory read as a stream: a folder lists its files, and a jar gives nothing. */
final class DirectoryStream implements Rule {
  @Override
  public @Nullable Finding examine(Inquiry inquiry) {
    Place winner = inquiry.request.isStream() ? inquiry.winner() : null;
    String name = inquiry.request.resolved();
    if (winner == null || winner.root.holdsFile(name) || !winner.root.hasDirectory(name)) {
      return null;
    }
    List<String> files = winner.root.filesIn(Names.asDirectory(name));
    return inquiry.finding(
        "directory-stream",
        inquiry.caller().isOwnCode(),
        Wording.quote(name)
            + " is a directory in "
            + winner
            + (winner.root.isFolder()
                ? "; its stream lists the files here, and is empty from a jar"
                : ", and in a jar its stream is empty"),
        "keep a list of the names in a file, and read each"
            + (files.isEmpty()
                ? " by name"
                : ", as in " + inquiry.request.call(files.get(0), null)),
        winner.evidence(Evidence.WINNER, name));
  }
}
