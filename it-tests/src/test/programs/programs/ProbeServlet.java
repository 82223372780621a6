package programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import javax.servlet.ServletContext;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;

/** Makes the lookup that a request names, and answers with what it saw. */
public final class ProbeServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String seen;
    try {
      seen = String.valueOf(lookUp(request.getParameter("api"), request.getParameter("name")));
    } catch (IOException | RuntimeException e) {
      seen = "threw " + e.getClass().getName();
    }
    response.setContentType("text/plain");
    response.getOutputStream().write(seen.getBytes(UTF_8));
  }

  private Object lookUp(String api, String name) throws IOException {
    ClassLoader loader = getClass().getClassLoader();
    ServletContext context = getServletContext();
    switch (api) {
      case "Class.getResource":
        return getClass().getResource(name);
      case "Class.getResourceAsStream":
        return read(getClass().getResourceAsStream(name));
      case "ClassLoader.getResource":
        return loader.getResource(name);
      case "ClassLoader.getResources":
        return Collections.list(loader.getResources(name));
      case "ClassLoader.getResourceAsStream":
        return read(loader.getResourceAsStream(name));
      case "ClassLoader.getSystemResource":
        return ClassLoader.getSystemResource(name);
      case "ServletContext.getResource":
        return context.getResource(name);
      case "ServletContext.getResourceAsStream":
        return read(context.getResourceAsStream(name));
      case "ServletContext.getResourcePaths":
        Set<?> paths = context.getResourcePaths(name);
        return paths == null ? null : new TreeSet<Object>(paths);
      case "ServletContext.getRealPath":
        return context.getRealPath(name);
      default:
        throw new AssertionError(api);
    }
  }

  private static String read(InputStream stream) throws IOException {
    try (InputStream in = stream) {
      return in == null ? null : new BufferedReader(new InputStreamReader(in, UTF_8)).readLine();
    }
  }
}
