package io.restrace.explain;

import io.restrace.event.Element;
import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import io.restrace.loaders.Roots;
import io.restrace.roots.Location;
import org.jspecify.annotations.Nullable;

/** The caller makes a file of a URL that is in a jar, or whose path has escapes. */
final class UsedAsFile implements Rule {
  @Override
  public @Nullable Finding examine(Inquiry inquiry) {
    Element answer = inquiry.subject.answer;
    Request request = inquiry.request;
    if (answer == null || request.isStream() || inquiry.lookup.via != null) {
      return null;
    }
    boolean inImage = answer.url.startsWith("jrt:");
    Location location = Location.parse(answer.url);
    boolean packed = inImage || (location != null && location.inArchive);
    if (!packed && (location == null || Roots.decode(answer.url).equals(answer.url))) {
      return null;
    }
    byte[] code = inquiry.caller().classFile();
    if (!ClassFiles.mentions(code, "java/io/")
        && !ClassFiles.mentions(code, "java/nio/file/Path")) {
      return null;
    }
    CallSite site = inquiry.caller().site();
    if (site.conversion == null || site.consumer == null) {
      return null;
    }
    boolean decodes = site.conversion.startsWith("toURI");
    boolean toPath = site.conversion.equals("toURI()") && site.consumer.startsWith("Path");
    if (packed ? toPath && (inImage || ClassFiles.mentions(code, "newFileSystem")) : decodes) {
      return null;
    }
    String use = "the result goes through " + site.conversion + " to " + site.consumer;
    String where = Wording.path(answer.root == null ? answer.url : answer.root);
    return inquiry.finding(
        "used-as-file",
        true,
        packed
            ? use
                + ", but "
                + Wording.quote(request.resolved())
                + " is inside "
                + where
                + " and is no file"
            : use
                + ", which keeps escapes such as "
                + firstEscape(answer.url)
                + " and so misses "
                + Wording.path(answer.url),
        (packed ? "read it with " : "use Paths.get(url.toURI()), or read it with ")
            + (request.method.contains("System")
                ? "getSystemResourceAsStream("
                : "getResourceAsStream(")
            + Wording.quote(request.name)
            + ")",
        new Evidence(Evidence.WINNER, answer.url, answer.loader, answer.root));
  }

  private static String firstEscape(String url) {
    return url.substring(url.indexOf('%'), url.indexOf('%') + 3);
  }
}
