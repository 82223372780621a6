package io.restrace.options;

import java.util.ArrayList;
import java.util.List;

/**
 * A pattern with {@code *}, {@code **}, {@code ?} and <code>{a,b}</code>. It is no regular
 * expression because it runs on the application's threads, on names of any length.
 */
public final class Glob {
  private static final int MAX_ALTERNATIVES = 1024;
  private static final int MAX_LENGTH = 4096;

  public final String pattern;
  private final String[] alternatives;
  private final boolean[] lastSegmentOnly;
  private final boolean path;

  private Glob(String pattern, boolean path) {
    if (pattern.length() > MAX_LENGTH) {
      throw new UsageException("a glob is longer than " + MAX_LENGTH + " characters");
    }
    this.pattern = pattern;
    this.path = path;
    List<String> expanded = new ArrayList<>();
    expand("", pattern, expanded);
    alternatives = expanded.toArray(new String[0]);
    lastSegmentOnly = new boolean[alternatives.length];
    for (int i = 0; i < alternatives.length; i++) {
      lastSegmentOnly[i] =
          path && !alternatives[i].contains("/") && !alternatives[i].contains("**");
    }
  }

  /**
   * For resource names and URLs: {@code *} stops at a slash, {@code **} does not, and a pattern
   * with no slash matches the last segment in any folder.
   */
  public static Glob ofPath(String pattern) {
    return new Glob(pattern, true);
  }

  /** For class names and labels: {@code *} matches anything. */
  public static Glob ofText(String pattern) {
    return new Glob(pattern, false);
  }

  public boolean matches(String text) {
    for (int i = 0; i < alternatives.length; i++) {
      if (matches(alternatives[i], text, lastSegmentOnly[i] ? text.lastIndexOf('/') + 1 : 0)) {
        return true;
      }
    }
    return false;
  }

  /** Backtracks to the last star, and to the last double star when that one meets a slash. */
  private boolean matches(String glob, String text, int from) {
    int g = 0;
    int t = from;
    int starG = -1;
    int starT = 0;
    int deepG = -1;
    int deepT = 0;
    while (t < text.length() || g < glob.length()) {
      if (g < glob.length()) {
        char wanted = glob.charAt(g);
        if (wanted == '*') {
          int run = g;
          while (g < glob.length() && glob.charAt(g) == '*') {
            g++;
          }
          if (!path || g - run > 1) {
            deepG = g;
            deepT = t;
            starG = -1;
          } else {
            starG = g;
            starT = t;
          }
          continue;
        }
        if (t < text.length()
            && (wanted == '?' ? !path || text.charAt(t) != '/' : wanted == text.charAt(t))) {
          g++;
          t++;
          continue;
        }
      }
      if (starG >= 0 && starT < text.length() && text.charAt(starT) != '/') {
        g = starG;
        t = ++starT;
      } else if (deepG >= 0 && deepT < text.length()) {
        g = deepG;
        t = ++deepT;
        starG = -1;
      } else {
        return false;
      }
    }
    return true;
  }

  /**
   * Spells out each choice: the parts of a brace group, and a double star standing for no folder.
   */
  private void expand(String done, String rest, List<String> out) {
    int open = rest.indexOf('{');
    int folders = path ? rest.indexOf("**/") : -1;
    if (folders >= 0 && (open < 0 || folders < open)) {
      String head = done + rest.substring(0, folders);
      if (head.isEmpty() || head.endsWith("/")) {
        expand(head, rest.substring(folders + 3), out);
      }
      expand(head + "**/", rest.substring(folders + 3), out);
    } else if (open >= 0) {
      expandGroup(done + rest.substring(0, open), rest.substring(open + 1), out);
    } else if (out.size() == MAX_ALTERNATIVES) {
      throw new UsageException(
          "the glob \"" + pattern + "\" has more than " + MAX_ALTERNATIVES + " alternatives");
    } else {
      out.add(done + rest);
    }
  }

  private void expandGroup(String done, String group, List<String> out) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i < group.length(); i++) {
      char c = group.charAt(i);
      if (depth == 0 && (c == ',' || c == '}')) {
        parts.add(group.substring(start, i));
        start = i + 1;
        if (c == '}') {
          for (String part : parts) {
            expand(done, part + group.substring(start), out);
          }
          return;
        }
      } else if (c == '{') {
        depth++;
      } else if (c == '}') {
        depth--;
      }
    }
    throw new UsageException("the glob \"" + pattern + "\" has a { with no }");
  }
}
