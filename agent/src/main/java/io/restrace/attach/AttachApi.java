package io.restrace.attach;

import io.restrace.options.UsageException;
import java.io.File;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.agent.ByteBuddyAgent.AttachmentProvider;

/** The attach API of the JDK that runs the command, wherever that version keeps it. */
final class AttachApi {
  private final AttachmentProvider.Accessor accessor;

  private AttachApi(AttachmentProvider.Accessor accessor) {
    this.accessor = accessor;
  }

  static AttachApi find() {
    AttachmentProvider.Accessor accessor = AttachmentProvider.DEFAULT.attempt();
    if (!accessor.isAvailable()) {
      throw new UsageException(
          "this Java ("
              + System.getProperty("java.home")
              + ") has no attach API; run the command with the java of a full JDK, of any version (the target may stay on a JRE)");
    }
    return new AttachApi(accessor);
  }

  ClassLoader loader() {
    return accessor.getVirtualMachineType().getClassLoader();
  }

  /** Throws if the JVM does not answer with success; otherwise returns that answer. */
  String load(long pid, String jar, String argument) {
    ByteBuddyAgent.attach(new File(jar), Long.toString(pid), argument, () -> accessor);
    return "0 0";
  }
}
