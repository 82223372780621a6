package io.restrace.jvm;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads members that restrace cannot compile against: the JDK's internals, and servers'. */
public final class Reflect {
  /** The cache hangs off the class itself, so it pins no loader. */
  private static final ClassValue<Map<String, Object>> MEMBERS =
      new ClassValue<Map<String, Object>>() {
        @Override
        protected Map<String, Object> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private Reflect() {}

  /** The field of that name in the object's class or a superclass. */
  public static @Nullable Object read(Object target, String field)
      throws ReflectiveOperationException {
    return ((Field) member(target.getClass(), field, true)).get(target);
  }

  /** Calls the method of that name, which has no parameters. */
  public static @Nullable Object call(Object target, String method)
      throws ReflectiveOperationException {
    return ((Method) member(target.getClass(), method, false)).invoke(target);
  }

  /** Whether the class or a superclass has this name. It loads nothing. */
  public static boolean extendsNamed(Class<?> type, String name) {
    for (Class<?> at = type; at != null; at = at.getSuperclass()) {
      if (at.getName().equals(name)) {
        return true;
      }
    }
    return false;
  }

  private static Object member(Class<?> type, String name, boolean field)
      throws ReflectiveOperationException {
    Map<String, Object> members = MEMBERS.get(type);
    String key = field ? name : name + "()";
    Object known = members.get(key);
    if (known != null) {
      return known;
    }
    for (Class<?> at = type; ; at = at.getSuperclass()) {
      try {
        AccessibleObject member = field ? at.getDeclaredField(name) : at.getDeclaredMethod(name);
        member.setAccessible(true);
        members.put(key, member);
        return member;
      } catch (NoSuchFieldException | NoSuchMethodException e) {
        if (at.getSuperclass() == null) {
          throw e;
        }
      }
    }
  }

  static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  static Method method(Class<?> owner, String name, Class<?>... parameters)
      throws NoSuchMethodException {
    Method method = owner.getDeclaredMethod(name, parameters);
    method.setAccessible(true);
    return method;
  }
}
