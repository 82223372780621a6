package io.restrace.loaders;

import io.restrace.loaders.Site.Role;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every method that is woven. A site's index is its id in woven code; the first match wins. */
public final class Sites {
  static final String TO_URL = "(Ljava/lang/String;)Ljava/net/URL;";
  static final String TO_STREAM = "(Ljava/lang/String;)Ljava/io/InputStream;";
  static final String TO_URLS = "(Ljava/lang/String;)Ljava/util/Enumeration;";
  private static final String RESOURCES = "resources(Ljava/lang/String;)Ljava/util/stream/Stream;";
  private static final String IN_MODULE = "(Ljava/lang/String;Ljava/lang/String;)";
  private static final String LOADER = "java/lang/ClassLoader";
  private static final String URL_LOADER = "java/net/URLClassLoader";

  private final List<Site> sites = new ArrayList<>();

  private Sites() {}

  public static Site[] all() {
    Sites table = new Sites();
    table.addJdk();
    for (LoaderKind kind : LoaderKinds.PARTICULAR) {
      table.sites.addAll(kind.sites());
    }
    table.addOverrides();
    return table.sites.toArray(new Site[0]);
  }

  private void addJdk() {
    add("java/lang/Class", "getResource" + TO_URL, Role.CLASS, "Class");
    add("java/lang/Class", "getResourceAsStream" + TO_STREAM, Role.CLASS, "Class");
    add("java/lang/Module", "getResourceAsStream" + TO_STREAM, Role.MODULE, "Module");
    addStatic("getSystemResource" + TO_URL, Role.SYSTEM, "ClassLoader");
    addStatic("getSystemResources" + TO_URLS, Role.SYSTEM, "ClassLoader");
    addStatic("getSystemResourceAsStream" + TO_STREAM, Role.SYSTEM, "ClassLoader");
    addStatic("getBootstrapResource" + TO_URL, Role.SEARCH, null);
    addStatic("getBootstrapResources" + TO_URLS, Role.SEARCH, null);
    add(LOADER, RESOURCES, Role.DEFER, null);
    add(URL_LOADER, "findResource" + TO_URL, Role.SEARCH, "URLClassLoader");
    add(URL_LOADER, "findResources" + TO_URLS, Role.SEARCH, "URLClassLoader");
    addInModule(
        "jdk/internal/loader/BuiltinClassLoader", "findResourceAsStream", "Ljava/io/InputStream;");
    add("java/net/URL", "openConnection()Ljava/net/URLConnection;", Role.OPEN, null);
  }

  private void addOverrides() {
    add(null, "getResource" + TO_URL, Role.ASK, "ClassLoader");
    add(null, "getResources" + TO_URLS, Role.ASK, "ClassLoader");
    add(null, "getResourceAsStream" + TO_STREAM, Role.ASK, "ClassLoader");
    add(null, RESOURCES, Role.ASK, "ClassLoader");
    add(null, "findResource" + TO_URL, Role.SEARCH, "ClassLoader");
    add(null, "findResources" + TO_URLS, Role.SEARCH, "ClassLoader");
    addInModule(null, "findResource", "Ljava/net/URL;");
    add(null, "hasMoreElements()Z", Role.ITERATE, null);
    add(null, "nextElement()L", Role.ITERATE, null);
  }

  /** Whether the site is {@code ClassLoader}'s own {@code findResource}, which searches nothing. */
  public static boolean isPlaceholder(String owner, Site site) {
    return site.owner == null && site.role == Role.SEARCH && owner.equals(LOADER);
  }

  private void add(@Nullable String owner, String signature, Role role, @Nullable String apiClass) {
    sites.add(new Site(owner, signature, role, api(apiClass, signature), false, false));
  }

  private void addStatic(String signature, Role role, @Nullable String apiClass) {
    sites.add(new Site(LOADER, signature, role, api(apiClass, signature), true, false));
  }

  private void addInModule(@Nullable String owner, String method, String returns) {
    sites.add(
        new Site(
            owner,
            method + IN_MODULE + returns,
            Role.SEARCH,
            "ClassLoader." + method,
            false,
            true));
  }

  private static @Nullable String api(@Nullable String apiClass, String signature) {
    return apiClass == null
        ? null
        : apiClass + "." + signature.substring(0, signature.indexOf('('));
  }
}
