package demo.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs the web application on real Tomcat and real Resin, each under the agent, asks both for the
 * same page, and shows what they answered and why. Its arguments are the agent's jar, this module's
 * folder and the name of Tomcat's; the build's "servers" profile fetches the servers and calls it.
 */
public final class SideBySide {
  private static final String JAVA =
      Paths.get(System.getProperty("java.home"), "bin", "java").toString();

  private final String agent;
  private final Path module;
  private final Path work;

  private SideBySide(String agent, Path module) {
    this.agent = agent;
    this.module = module;
    work = module.resolve("target/servers");
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    new SideBySide(Paths.get(args[0]).normalize().toString(), Paths.get(args[1])).show(args[2]);
  }

  private void show(String tomcatFolder) throws IOException, InterruptedException {
    Path home = work.resolve(tomcatFolder);
    String bootstrap =
        home.resolve("bin/bootstrap.jar")
            + File.pathSeparator
            + home.resolve("bin/tomcat-juli.jar");
    serve(
        "tomcat",
        "-Dcatalina.home=" + home,
        "-Dcatalina.base=" + work.resolve("tomcat"),
        "-cp",
        bootstrap,
        "org.apache.catalina.startup.Bootstrap");

    Files.createDirectories(work.resolve("resin/webapps/WEB-INF/classes"));
    serve(
        "resin",
        "-Djava.util.logging.manager=com.caucho.log.LogManagerImpl",
        "-cp",
        work.resolve("resin-lib") + File.separator + "*",
        "com.caucho.server.resin.Resin",
        "--root-directory",
        ".",
        "--conf",
        "resin.xml",
        "--server",
        "a");

    System.out.println(
        "=== java -jar restrace.jar diff --caller 'demo.*' tomcat.jsonl resin.jsonl");
    new ProcessBuilder(
            JAVA, "-jar", agent, "diff", "--caller=demo.*", "tomcat.jsonl", "resin.jsonl")
        .directory(work.toFile())
        .inheritIO()
        .start()
        .waitFor();
  }

  private void serve(String server, String... arguments) throws IOException, InterruptedException {
    Path base = work.resolve(server);
    copy(module.resolve("src/main/servers").resolve(server), base);
    copy(module.resolve("src/main/webapp"), base.resolve("webapps/app"));
    copy(
        module.resolve("target/classes/demo/web"),
        base.resolve("webapps/app/WEB-INF/classes/demo/web"));

    Path json = work.resolve(server + ".jsonl");

    Files.deleteIfExists(json);

    int port = freePort();
    List<String> command =
        new ArrayList<>(
            Arrays.asList(JAVA, "-Dhttp.port=" + port, "-javaagent:" + agent + "=out=" + json));
    command.addAll(Arrays.asList(arguments));
    File log = base.resolve("console.log").toFile();
    Process process =
        new ProcessBuilder(command)
            .directory(base.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log)
            .start();
    try {
      System.out.println(
          "=== " + server + " answers GET /app/settings\n" + fetch(process, port, log));
      // On Windows destroy() kills at once, so leave the trace time to reach its file.
      Thread.sleep(500);
    } finally {
      process.destroy();
      process.waitFor();
    }
  }

  private static String fetch(Process server, int port, File log)
      throws IOException, InterruptedException {
    URL page = URI.create("http://127.0.0.1:" + port + "/app/settings").toURL();
    for (int tries = 0; tries < 600 && server.isAlive(); tries++) {
      try (BufferedReader in =
          new BufferedReader(new InputStreamReader(page.openStream(), UTF_8))) {
        return in.lines().collect(Collectors.joining("\n", "", "\n"));
      } catch (IOException notYet) {
        Thread.sleep(100);
      }
    }
    throw new IOException("the server did not answer; see " + log);
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> walk = Files.walk(from)) {
      for (Path file : walk.filter(Files::isRegularFile).collect(Collectors.toList())) {
        Path copy = to.resolve(from.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.write(copy, Files.readAllBytes(file));
      }
    }
  }
}
