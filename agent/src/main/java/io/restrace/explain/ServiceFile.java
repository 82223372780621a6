package io.restrace.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.restrace.event.Evidence;
import io.restrace.event.Finding;
import io.restrace.options.Spelling;
import io.restrace.roots.Names;
import java.util.List;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** A provider list that {@code ServiceLoader} passes over, for a slip in its folder or its name. */
final class ServiceFile implements Rule {
  private static final int MAX_SIZE = 1 << 16;
  private static final String FOLDER = Names.loose(Request.SERVICES);

  @Override
  public @Nullable Finding examine(Inquiry inquiry) {
    if (!inquiry.request.forService) {
      return null;
    }
    String wanted = inquiry.request.name;
    for (Place place : inquiry.searched()) {
      String real = place.root.holds(wanted) ? null : misplaced(wanted, place, inquiry);
      if (real != null && place.heldAt(real, inquiry.lookup.time)) {
        return inquiry.finding(
            "service-file",
            inquiry.isApplication(place),
            "providers are read only from a file of exactly this name; "
                + Wording.isIn(real, place),
            "rename it to " + wanted,
            place.evidence(Evidence.CANDIDATE, real));
      }
    }
    return null;
  }

  private static @Nullable String misplaced(String wanted, Place place, Inquiry inquiry) {
    for (String real : place.root.namesakes(wanted)) {
      if (isNearFolder(Names.loose(Names.directoryOf(real)))) {
        return real;
      }
    }
    String service = Names.fileOf(wanted);
    for (String real : place.root.filesIn(Request.SERVICES)) {
      if (isNearType(service, Names.fileOf(real))
          && listsProviderOf(service, real, place, inquiry)) {
        return real;
      }
    }
    return null;
  }

  /** Other frameworks keep files of such names in folders of their own, on purpose. */
  private static boolean isNearFolder(String loose) {
    return loose.isEmpty()
        || loose.equals("services")
        || loose.equals("metainf")
        || (loose.endsWith(FOLDER) && !loose.startsWith("metainfversions"))
        || (Math.abs(loose.length() - FOLDER.length()) <= 2
            && Spelling.distance(loose, FOLDER) <= 2);
  }

  private static boolean isNearType(String service, String file) {
    String simple =
        service.substring(Math.max(service.lastIndexOf('.'), service.lastIndexOf('$')) + 1);
    return file.endsWith(simple)
        || file.startsWith(service + ".")
        || (Math.abs(file.length() - service.length()) <= 2
            && Spelling.distance(file, service) <= 2);
  }

  /** A file that is named after some other service of the same provider is in order. */
  private static boolean listsProviderOf(
      String service, String name, Place place, Inquiry inquiry) {
    String provider = firstLine(place.root.read(name, MAX_SIZE));
    String type = Names.fileOf(name);
    if (provider.isEmpty()) {
      return false;
    }
    // Shading renames the service and its providers alike, and leaves the file as it was.
    String prefix =
        service.endsWith("." + type) ? service.substring(0, service.length() - type.length()) : "";
    List<String> types = ClassFiles.lineage(provider, inquiry.searched());
    if (types.size() == 1 && !prefix.isEmpty()) {
      types = ClassFiles.lineage(prefix + provider, inquiry.searched());
    }
    return types.contains(service) && types.indexOf(type) <= 0;
  }

  private static String firstLine(byte @Nullable [] bytes) {
    StringTokenizer lines =
        new StringTokenizer(bytes == null ? "" : new String(bytes, UTF_8), "\r\n\uFEFF");
    while (lines.hasMoreTokens()) {
      String line = lines.nextToken() + "#";
      String name = line.substring(0, line.indexOf('#')).trim();
      if (!name.isEmpty()) {
        return name;
      }
    }
    return "";
  }
}
