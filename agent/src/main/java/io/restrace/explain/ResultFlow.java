package io.restrace.explain;

import io.restrace.event.Lookup;
import io.restrace.roots.Names;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Follows a lookup's result through one method, in the order of its code, for as long as it is
 * handed straight on: through local variables, casts and null checks. It errs towards losing track.
 */
final class ResultFlow extends MethodVisitor {
  /** The result itself. What is made of it is named by the calls that made it. */
  private static final String RESULT = "";

  private static final List<String> FILE_TYPES =
      Arrays.asList(
          "java/io/File",
          "java/io/FileInputStream",
          "java/io/FileReader",
          "java/io/FileOutputStream",
          "java/io/FileWriter",
          "java/io/RandomAccessFile");

  private final CallSite site;
  private final String name;
  private final String lookupMethod;
  private final int lookupLine;
  private final Map<Integer, String> locals = new HashMap<>();
  private final Set<Label> before = new HashSet<>();
  private int line = -1;

  /** What is on top of the stack, and what is somewhere among the next call's arguments. */
  private @Nullable String top;

  private @Nullable String argument;
  private boolean duplicated;
  private @Nullable Object constant;

  private int matches;
  private int laterLookups;
  private boolean spelledOut;
  private boolean getClass;
  private boolean loops;
  private boolean branches;
  private boolean escapes;
  private boolean guarded;
  private @Nullable String conversion;
  private @Nullable String consumer;

  ResultFlow(CallSite site, Lookup lookup, int lookupLine) {
    super(Opcodes.ASM9);
    this.site = site;
    this.lookupLine = lookupLine;
    name = Objects.requireNonNull(lookup.name);
    lookupMethod = lookup.api.substring(lookup.api.lastIndexOf('.') + 1);
  }

  @Override
  public void visitLineNumber(int number, Label start) {
    line = number;
  }

  @Override
  public void visitLabel(Label label) {
    if (matches == 0) {
      before.add(label);
    }
  }

  @Override
  public void visitLdcInsn(Object value) {
    push(null);
    constant = value;
    spelledOut |= name.equals(value);
    guarded |=
        "jar".equals(value)
            || "jar:".equals(value)
            || "file".equals(value)
            || "file:".equals(value);
  }

  @Override
  public void visitVarInsn(int opcode, int slot) {
    if (opcode == Opcodes.ASTORE) {
      locals.put(slot, top);
      consume();
    } else {
      push(opcode == Opcodes.ALOAD ? locals.get(slot) : null);
    }
  }

  @Override
  public void visitInsn(int opcode) {
    escapes |= opcode == Opcodes.ARETURN && top != null;
    if (opcode == Opcodes.DUP) {
      duplicated = true;
    } else if (opcode == Opcodes.AASTORE
        || (opcode >= Opcodes.ACONST_NULL && opcode <= Opcodes.ICONST_5)) {
      // The making of a variable argument list.
      push(null);
    } else {
      consume();
    }
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    if (opcode != Opcodes.CHECKCAST) {
      push(null);
    }
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String field, String descriptor) {
    if (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC) {
      escapes |= top != null;
      consume();
    } else {
      push(null);
    }
  }

  @Override
  public void visitJumpInsn(int opcode, Label target) {
    loops |= matches > 0 && before.contains(target);
    branches |= matches > 0;
    consume();
  }

  @Override
  public void visitInvokeDynamicInsn(
      String method, String descriptor, Handle bootstrap, Object... arguments) {
    consume();
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String method, String descriptor, boolean onInterface) {
    getClass |= method.equals("getClass") && line == lookupLine;
    guarded |=
        method.equals("getProtocol")
            || method.equals("getScheme")
            || method.equals("newFileSystem");
    laterLookups += matches > 0 && isLookup(method) ? 1 : 0;
    String made = null;
    if (method.equals(lookupMethod)
        && line == lookupLine
        && (constant == null || constant.equals(name))) {
      matches++;
      made = RESULT;
    } else if (method.equals("requireNonNull")) {
      made = argument;
    } else if (top != null && descriptor.startsWith("()") && opcode != Opcodes.INVOKESTATIC) {

      made = converted(top, owner, method);
    } else if (argument != null && !argument.equals(RESULT) && consumer == null) {
      consumer = consumerOf(owner, method);
      conversion = argument;
    } else {
      escapes |= argument != null && owner.equals("java/util/Optional");
    }
    consume();
    if (made != null) {
      push(made);
    }
  }

  static boolean isLookup(String method) {
    return method.contains("Resource") || method.equals("getBundle");
  }

  private static @Nullable String converted(String value, String owner, String method) {
    boolean toPath = method.equals("getFile") || method.equals("getPath");
    if (owner.equals("java/net/URL")
        && value.equals(RESULT)
        && (toPath || method.equals("toURI"))) {
      return method + "()";
    }
    return owner.equals("java/net/URI") && toPath ? value + "." + method + "()" : null;
  }

  private static @Nullable String consumerOf(String owner, String method) {
    if (method.equals("<init>") && FILE_TYPES.contains(owner)) {
      return "new " + Names.fileOf(owner);
    }
    String call = owner + "." + method;
    return call.equals("java/nio/file/Paths.get") || call.equals("java/nio/file/Path.of")
        ? Names.fileOf(call)
        : null;
  }

  private void push(@Nullable String value) {
    top = value;
    argument = value == null ? argument : value;
    constant = null;
    duplicated = false;
  }

  private void consume() {
    top = duplicated ? top : null;
    argument = top;
    constant = null;
    duplicated = false;
  }

  @Override
  public void visitEnd() {
    if (matches > 0) {
      site.spellsOutName = spelledOut;
      site.callsGetClass = getClass;
      site.mayTryAgain = escapes || (branches && (loops || laterLookups > 0));
    }
    // With two such calls on a line, it is not known whose result this is.
    if (matches == 1 && consumer != null && !guarded) {
      site.conversion = conversion;
      site.consumer = consumer;
    }
  }
}
