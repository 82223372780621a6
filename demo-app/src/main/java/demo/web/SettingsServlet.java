package demo.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.net.URL;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;

/** Finds its own classes folder in a way that works on Tomcat, and not on Resin. */
public final class SettingsServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.setContentType("text/plain");
    PrintWriter out = response.getWriter();
    out.println("classes folder: " + classesFolder());
    out.println("a.txt: " + settings());
    out.println(
        "index.html in the web root: " + (getServletContext().getResource("/index.html") != null));
  }

  private @Nullable URL classesFolder() {
    return getClass().getResource("/");
  }

  private @Nullable String settings() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("/a.txt")) {
      return in == null ? null : new BufferedReader(new InputStreamReader(in, UTF_8)).readLine();
    }
  }
}
