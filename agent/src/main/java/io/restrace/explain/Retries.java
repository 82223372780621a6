package io.restrace.explain;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** Tells from a class's control flow whether one of its lookups can be followed by another. */
final class Retries extends ClassVisitor {
  private final String className;
  private final List<Body> bodies = new ArrayList<>();
  private final Set<String> referenced = new HashSet<>();

  /** The class's methods that make a lookup, themselves or through one another. */
  private final Set<String> lookingUp = new HashSet<>();

  private Retries(String className) {
    super(Opcodes.ASM9);
    this.className = className;
  }

  /** False only if whoever entered the class is sure to leave it with no further lookup. */
  static boolean mayFollow(ClassReader reader, String method, int line) {
    Retries code = new Retries(reader.getClassName());
    reader.accept(code, ClassReader.SKIP_FRAMES);
    code.findLookingUp();
    boolean seen = false;
    for (Body body : code.bodies) {
      for (int at = 0; body.id.startsWith(method + "(") && at < body.steps.size(); at++) {
        if (body.steps.get(at).line == line && body.steps.get(at).isLookup) {
          if (code.mayFollow(body, at, new HashSet<>())) {
            return true;
          }
          seen = true;
        }
      }
    }
    return !seen;
  }

  private boolean mayFollow(Body body, int at, Set<Body> left) {
    for (Op later : body.reachableFrom(at)) {
      if (looksUp(later)) {
        return true;
      }
    }
    if (body.servesOthers || referenced.contains(body.id)) {
      return true;
    }
    if (!left.add(body)) {
      return false;
    }
    for (Body caller : bodies) {
      for (int i = 0; i < caller.steps.size(); i++) {
        if (caller.steps.get(i).ownCall.equals(body.id) && mayFollow(caller, i, left)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean looksUp(Op step) {
    return step.isLookup || lookingUp.contains(step.ownCall);
  }

  private void findLookingUp() {
    for (boolean grew = true; grew; ) {
      grew = false;
      for (Body body : bodies) {
        for (Op step : body.steps) {
          grew |= looksUp(step) && lookingUp.add(body.id);
        }
      }
    }
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    Body body = new Body(access, name, descriptor);
    bodies.add(body);
    return body;
  }

  /** A call, a jump or an exit. */
  private static final class Op {
    final List<Label> targets = new ArrayList<>(0);
    boolean goesOn = true;
    boolean isLookup;
    String ownCall = "";
    int line;
  }

  private final class Body extends MethodVisitor {
    final String id;

    /** Whether another class can give it a name to try, or learn from its result that it failed. */
    final boolean servesOthers;

    final List<Op> steps = new ArrayList<>();
    private final Map<Label, Integer> places = new HashMap<>();
    private final List<Label[]> handlers = new ArrayList<>();
    private int line = -1;

    Body(int access, String name, String descriptor) {
      super(Opcodes.ASM9);
      id = name + descriptor;
      boolean serves = !descriptor.endsWith(")V");
      for (Type parameter : Type.getArgumentTypes(descriptor)) {
        serves |= parameter.getClassName().equals("java.lang.String");
      }
      servesOthers = serves && (access & Opcodes.ACC_PRIVATE) == 0;
    }

    Set<Op> reachableFrom(int start) {
      Set<Op> reached = new HashSet<>();
      Deque<Integer> pending = new ArrayDeque<>(successorsOf(start));
      while (!pending.isEmpty()) {
        int at = pending.pop();
        if (at < steps.size() && reached.add(steps.get(at))) {
          pending.addAll(successorsOf(at));
        }
      }
      return reached;
    }

    private List<Integer> successorsOf(int at) {
      List<Integer> next = new ArrayList<>();
      if (steps.get(at).goesOn) {
        next.add(at + 1);
      }
      for (Label target : steps.get(at).targets) {
        next.add(placeOf(target));
      }
      for (Label[] handler : handlers) {
        if (placeOf(handler[0]) <= at && at < placeOf(handler[1])) {
          next.add(placeOf(handler[2]));
        }
      }
      return next;
    }

    private int placeOf(Label label) {
      return places.getOrDefault(label, steps.size());
    }

    private Op add(boolean goesOn, Label... targets) {
      Op step = new Op();
      step.line = line;
      step.goesOn = goesOn;
      Collections.addAll(step.targets, targets);
      steps.add(step);
      return step;
    }

    @Override
    public void visitLineNumber(int number, Label start) {
      line = number;
    }

    @Override
    public void visitLabel(Label label) {
      places.put(label, steps.size());
    }

    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, String type) {
      handlers.add(new Label[] {start, end, handler});
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == Opcodes.ATHROW || (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN)) {
        add(false);
      }
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
      add(opcode != Opcodes.GOTO, target);
    }

    @Override
    public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... cases) {
      add(false, cases).targets.add(otherwise);
    }

    @Override
    public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] cases) {
      add(false, cases).targets.add(otherwise);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String method, String descriptor, boolean onInterface) {
      Op step = add(true);
      step.isLookup = ResultFlow.isLookup(method);
      step.ownCall = owner.equals(className) ? method + descriptor : "";
    }

    @Override
    public void visitInvokeDynamicInsn(
        String method, String descriptor, Handle bootstrap, Object... arguments) {
      for (Object argument : arguments) {
        if (argument instanceof Handle && ((Handle) argument).getOwner().equals(className)) {
          Handle target = (Handle) argument;
          referenced.add(target.getName() + target.getDesc());
          // As in orElseGet(() -> ...).
          add(true).ownCall = target.getName() + target.getDesc();
        } else if (argument instanceof Handle) {
          add(true).isLookup = ResultFlow.isLookup(((Handle) argument).getName());
        }
      }
    }
  }
}
