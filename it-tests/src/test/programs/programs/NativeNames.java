package programs;

import java.io.IOException;
import java.util.Locale;
import java.util.MissingResourceException;
import java.util.ResourceBundle;

/** Asks for the kinds of name that an export for GraalVM treats differently. */
public final class NativeNames {
  private NativeNames() {}

  @SuppressWarnings("ReturnValueIgnored") // Only the asking matters.
  public static void main(String[] args) throws IOException {
    ClassLoader loader = NativeNames.class.getClassLoader();
    NativeNames.class.getResource("beside.txt");
    NativeNames.class.getResource("/");
    NativeNames.class.getResource("NativeNames.class");
    Object.class.getResource("Object.class");
    Object.class.getResource("/in-base.txt");
    loader.getResource("odd/*[1]{a}?\"é.txt");
    loader.getResources("a/all.txt").hasMoreElements();
    ResourceBundle.getBundle("x.Messages", Locale.GERMANY);
    try {
      ResourceBundle.getBundle("x.no_such", Locale.CHINA);
    } catch (MissingResourceException expected) {
      System.out.println("no such bundle");
    }
  }
}
