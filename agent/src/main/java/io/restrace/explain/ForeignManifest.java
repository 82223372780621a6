package io.restrace.explain;

import io.restrace.event.Element;
import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import io.restrace.loaders.Roots;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** Every jar has a manifest, and a lookup gets the first: seldom the caller's own. */
final class ForeignManifest implements Rule {
  @Override
  public @Nullable Finding examine(Inquiry inquiry) {
    Element answer = inquiry.subject.answer;
    String name = JarFile.MANIFEST_NAME;
    if (!inquiry.request.resolved().equals(name)
        || inquiry.request.onServletContext
        || answer == null
        || answer.root == null
        || inquiry.surroundings.isSelf(answer.root)) {
      return null;
    }
    Caller caller = inquiry.caller();
    Place home = caller.home();
    // Whoever asks another loader than its own wants another manifest than its own.
    if (home == null
        || home.root.url.equals(answer.root)
        || home.root.url.startsWith(Roots.prefixOf(answer.root))
        || !Inquiry.lineage(inquiry.lookup.loader).contains(home.loader)
        || (!home.belongsTo(inquiry.lookup.loader) && !caller.isOwnCode())) {
      return null;
    }
    Evidence winner = new Evidence(Evidence.WINNER, answer.url, answer.loader, answer.root);
    boolean hasOne = home.root.holdsFile(name);
    String type =
        Wording.classLiteral(
            inquiry.lookup.anchor == null ? caller.className : inquiry.lookup.anchor);
    return inquiry.finding(
        "foreign-manifest",
        caller.isOwnCode(),
        "this is the manifest of "
            + Wording.path(answer.root)
            + ", the first in the search order, and not that of "
            + home
            + (hasOne ? "" : ", which has none"),
        type
            + ".getPackage().getImplementationVersion(), or open the jar at "
            + type
            + ".getProtectionDomain().getCodeSource().getLocation()",
        hasOne
            ? new Evidence[] {winner, home.evidence(Evidence.HIDDEN, name)}
            : new Evidence[] {winner});
  }
}
