import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the test classes, and writes how each test and class ended to a file of its name. */
public class Run implements TestExecutionListener {
  public static void main(String[] classes) {
    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
    for (String name : classes) {
      request.selectors(DiscoverySelectors.selectClass("shop." + name));
    }
    LauncherFactory.create().execute(request.build(), new Run());
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    String name = test.getDisplayName().replaceAll("\\(.*|.*\\$|\\W", "");
    try (PrintWriter out = new PrintWriter(name + ".result", "UTF-8")) {
      out.println(result.getStatus());
      result.getThrowable().ifPresent(failure -> failure.printStackTrace(out));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
