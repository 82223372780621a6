import java.io.File;
import java.net.InetAddress;
import org.apache.catalina.Context;
import org.apache.catalina.Engine;
import org.apache.catalina.Host;
import org.apache.catalina.startup.Embedded;

/** Tomcat 6 is published as jars, with no distribution to start. */
public final class Tomcat6Main {
  public static void main(String[] args) throws Exception {
    File webapps = new File("webapps").getAbsoluteFile();
    Embedded tomcat = new Embedded();
    tomcat.setCatalinaHome(webapps.getParent());
    Host host = tomcat.createHost("localhost", webapps.getPath());
    Context app = tomcat.createContext("/app", new File(webapps, "app").getPath());
    host.addChild(app);
    Engine engine = tomcat.createEngine();
    engine.setName("Catalina");
    engine.setDefaultHost("localhost");
    engine.addChild(host);
    tomcat.addEngine(engine);
    int port = Integer.getInteger("http.port");
    tomcat.addConnector(tomcat.createConnector(InetAddress.getByName("127.0.0.1"), port, false));
    tomcat.start();
    Thread.currentThread().join();
  }
}
