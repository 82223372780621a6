package io.restrace.loaders;

import java.io.File;
import java.io.UnsupportedEncodingException;
import java.net.URL;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Roots as text. {@code URL} objects are never compared or hashed, as that resolves host names. */
public final class Roots {
  private Roots() {}

  static @Nullable List<String> of(URL @Nullable [] urls) {
    if (urls == null) {
      return null;
    }
    List<String> roots = new ArrayList<>(urls.length);
    for (URL url : urls) {
      roots.add(url.toExternalForm());
    }
    return roots;
  }

  /** What the URLs of the root's resources start with. */
  public static String prefixOf(String root) {
    return root.endsWith("/") ? root : "jar:" + root + "!/";
  }

  /** One spelling of a URL: one slash after {@code file:}, and a whole jar as its file. */
  public static String plain(String url) {
    String plain = url.replace("file:///", "file:/");
    boolean wholeJar = plain.startsWith("jar:file:") && plain.indexOf("!/") == plain.length() - 2;
    return wholeJar ? plain.substring("jar:".length(), plain.length() - 2) : plain;
  }

  static @Nullable String fileIn(String folder, String name) {
    File base = fileOf(folder);
    return base == null ? null : new File(base, name).toURI().normalize().toString();
  }

  /** The file that a {@code file:} URL on this machine names, or null. */
  public static @Nullable File fileOf(String url) {
    if (!url.startsWith("file:")) {
      return null;
    }
    String path = url.substring("file:".length());
    if (path.startsWith("//localhost/")) {
      path = path.substring("//localhost".length());
    } else if (path.startsWith("///")) {
      path = path.substring(2);
    }
    return path.startsWith("//") ? null : new File(decode(path));
  }

  /** Undoes percent-encoding. Text that is not validly encoded stands for itself. */
  public static String decode(String text) {
    try {
      return text.indexOf('%') < 0 ? text : URLDecoder.decode(text.replace("+", "%2B"), "UTF-8");
    } catch (IllegalArgumentException | UnsupportedEncodingException e) {
      return text;
    }
  }
}
