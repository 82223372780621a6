package io.restrace.event;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Masks the credentials that a URL can carry, wherever in a text the URL stands. */
public final class Secrets {
  private static final String MASK = "***";
  private static final String[] SECRET_KEYS = {
    "pass", "pwd", "secret", "token", "key", "sig", "auth", "credential"
  };

  /** A race costs only a repeat of the work. */
  private static @Nullable String lastHarmless;

  private Secrets() {}

  public static String mask(String text) {
    if (!text.contains("://")) {
      return text;
    }
    return maskParameters(maskUserInfo(text));
  }

  public static @Nullable String maskNullable(@Nullable String text) {
    return text == null ? null : mask(text);
  }

  /**
   * For a text that is nearly always the very string that it was last time, as a thread's name is.
   */
  @SuppressWarnings("ReferenceEquality")
  public static String maskRepeated(String text) {
    if (text == lastHarmless) {
      return text;
    }
    String masked = mask(text);
    lastHarmless = masked;
    return masked;
  }

  private static String maskUserInfo(String text) {
    StringBuilder out = new StringBuilder(text.length());
    int copied = 0;
    for (int at = text.indexOf("://"); at >= 0; at = text.indexOf("://", at + 3)) {
      int start = at + 3;
      String authority = text.substring(start, endOf(text, start, "/"));
      int userEnd = authority.lastIndexOf('@');
      if (userEnd > 0) {
        // With no colon, the user name is itself the credential, as access tokens often are.
        int colon = authority.indexOf(':');
        out.append(text, copied, colon >= 0 && colon < userEnd ? start + colon + 1 : start);
        out.append(MASK);
        copied = start + userEnd;
      }
    }
    return out.append(text, copied, text.length()).toString();
  }

  private static String maskParameters(String text) {
    StringBuilder out = new StringBuilder(text.length());
    int copied = 0;
    int at = endOf(text, 0, "?;");
    while (at < text.length()) {
      int keyEnd = endOf(text, at + 1, "=?&;");
      if (keyEnd < text.length() && text.charAt(keyEnd) == '=') {
        if (isSecret(text.substring(at + 1, keyEnd).toLowerCase(Locale.ROOT))) {
          int valueEnd = endOfValue(text, keyEnd);
          out.append(text, copied, keyEnd + 1).append(MASK);
          copied = valueEnd;
          keyEnd = valueEnd;
        }
      }
      at = endOf(text, keyEnd, "?&;");
    }
    return out.append(text, copied, text.length()).toString();
  }

  /** An exclamation mark ends a value only where it leads into an archive. */
  private static int endOfValue(String text, int from) {
    int end = endOf(text, from, "&;#! ");
    while (text.startsWith("!", end) && !text.startsWith("!/", end)) {
      end = endOf(text, end + 1, "&;#! ");
    }
    return end;
  }

  private static boolean isSecret(String key) {
    for (String secret : SECRET_KEYS) {
      if (key.contains(secret)) {
        return true;
      }
    }
    return false;
  }

  private static int endOf(String text, int from, String stops) {
    int end = from;
    while (end < text.length() && stops.indexOf(text.charAt(end)) < 0) {
      end++;
    }
    return end;
  }
}
