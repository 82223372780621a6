package io.restrace.explain;

import io.restrace.event.Lookup;
import io.restrace.event.Outcome;
import java.util.Objects;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** What the caller's bytecode shows about one lookup. A new one shows nothing. */
final class CallSite {
  /** Whether the name is a constant in the calling method. */
  boolean spellsOutName;

  boolean callsGetClass;

  /** False only if the code has plainly no fallback. */
  boolean mayTryAgain = true;

  /** Whether the class can make no further lookup until it is called afresh. */
  boolean isLastTry;

  /** The calls that turn the URL into a path, such as {@code getFile()}. */
  @Nullable String conversion;

  /** What then takes it for a file, such as {@code new File}. */
  @Nullable String consumer;

  static CallSite read(byte[] classFile, Lookup lookup) {
    CallSite site = new CallSite();
    String caller = Objects.requireNonNull(lookup.caller);
    String method = Objects.requireNonNull(lookup.callerMethod());
    String methodName = method.substring(method.lastIndexOf('.') + 1);
    try {
      int colon = caller.lastIndexOf(':');
      int line =
          colon < method.length()
              ? -1
              : Integer.parseInt(caller.substring(colon + 1, caller.length() - 1));
      ClassReader reader = ClassFiles.reader(classFile);
      reader.accept(
          new ClassVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] exceptions) {
              return name.equals(methodName) ? new ResultFlow(site, lookup, line) : null;
            }
          },
          ClassReader.SKIP_FRAMES);
      site.isLastTry =
          lookup.outcome != Outcome.FOUND && !Retries.mayFollow(reader, methodName, line);
      site.mayTryAgain &= !site.isLastTry;
      return site;
    } catch (RuntimeException e) {
      // The file is not the class that runs: it is being rewritten, or is encrypted.
      return new CallSite();
    }
  }
}
