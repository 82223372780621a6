import com.caucho.server.resin.Resin;

/** Resin 3.0.9's own main method refuses to start on Java 8. */
public final class Resin3Main {
  public static void main(String[] args) throws Throwable {
    Resin resin = new Resin(new String[] {"-conf", "resin.conf"});
    resin.init();
    resin.waitForExit();
  }
}
