package io.restrace.session;

import io.restrace.jvm.Jvm;
import io.restrace.output.Complaints;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * The option {@code junit=}: makes restrace's extension one of Jupiter's defaults. The usual way, a
 * service file, would show in every traced application's {@code getResources}.
 */
final class JupiterHook implements ClassFileTransformer, Runnable {
  private static final String REGISTRY =
      "org/junit/jupiter/engine/extension/MutableExtensionRegistry";
  private static final String CONFIGURATION =
      "org/junit/jupiter/engine/config/DefaultJupiterConfiguration";

  private volatile boolean registered;

  private JupiterHook() {}

  static void install(Instrumentation instrumentation) throws ReflectiveOperationException {
    JupiterHook hook = new JupiterHook();
    instrumentation.addTransformer(hook);
    Jvm.CURRENT.afterShutdownHooks(hook);
  }

  /** At exit: a build must not look checked when it was not. */
  @Override
  public void run() {
    if (!registered) {
      Complaints.say(
          "junit= checked nothing, as JUnit Jupiter (5.8 or later) did not run in this JVM");
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] file) {
    if (!REGISTRY.equals(name) && !CONFIGURATION.equals(name)) {
      return null;
    }
    ClassReader reader = new ClassReader(file);
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    reader.accept(new Visitor(writer), 0);
    return writer.toByteArray();
  }

  private final class Visitor extends ClassVisitor {
    Visitor(ClassVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public MethodVisitor visitMethod(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] exceptions) {
      MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
      if (name.equals("createRegistryWithDefaultExtensions")) {
        registered = true;
        return new Registering(next);
      }
      return name.equals("isParallelExecutionEnabled") ? new AlwaysFalse(next) : next;
    }
  }

  /** Adds {@code result.registerExtension(Class.forName(...))}. */
  private static final class Registering extends MethodVisitor {
    Registering(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == Opcodes.ARETURN) {
        super.visitInsn(Opcodes.DUP);
        visitLdcInsn("io.restrace.test.TraceExtension");
        visitMethodInsn(
            Opcodes.INVOKESTATIC,
            "java/lang/Class",
            "forName",
            "(Ljava/lang/String;)Ljava/lang/Class;",
            false);
        visitMethodInsn(
            Opcodes.INVOKEVIRTUAL, REGISTRY, "registerExtension", "(Ljava/lang/Class;)V", false);
      }
      super.visitInsn(opcode);
    }
  }

  /** A traced test runs alone, and now every test is one. */
  private static final class AlwaysFalse extends MethodVisitor {
    AlwaysFalse(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == Opcodes.IRETURN) {
        super.visitInsn(Opcodes.POP);
        super.visitInsn(Opcodes.ICONST_0);
      }
      super.visitInsn(opcode);
    }
  }
}
