package programs;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.Locale;
import java.util.Optional;
import java.util.ResourceBundle;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reaches lookups in roundabout ways; prints "name=the line that it did so from". */
public final class Callers {
  private Callers() {}

  /** A service with no provider. */
  public interface Service {}

  @SuppressWarnings("ReturnValueIgnored")
  public static void main(String[] args) throws Throwable {
    ClassLoader loader = Callers.class.getClassLoader();
    Method method = ClassLoader.class.getMethod("getResource", String.class);
    MethodHandle handle = MethodHandles.publicLookup().unreflect(method);
    Function<String, URL> reference = loader::getResource;
    loader.getResource(here("plain"));
    method.invoke(loader, here("reflection"));
    handle.invoke(loader, here("handle"));
    reference.apply(here("reference"));
    Optional.ofNullable(here("optional")).ifPresent(loader::getResource);
    Stream.of(here("stream")).map(Callers.class::getResource).forEach(url -> {});
    String services = "META-INF/services/" + Service.class.getName();
    here(services, ServiceLoader.load(Service.class).iterator().hasNext());
    here("messages.properties", ResourceBundle.getBundle("messages", Locale.ROOT));
    // Neither of these looks anything up.
    ResourceBundle.getBundle("messages", Locale.ROOT);
    ServiceLoader.load(Runnable.class);

    Thread worker = new Thread(() -> loader.getResource(here("thread")), "worker");
    worker.start();
    worker.join();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> loader.getResource(here("hook"))));
  }

  private static String here(String name, Object... unused) {
    StackTraceElement at = new Throwable().getStackTrace()[1];
    System.out.println(
        name
            + "="
            + at.getClassName()
            + "."
            + at.getMethodName()
            + "(Callers.java:"
            + at.getLineNumber()
            + ")");
    return name;
  }
}
