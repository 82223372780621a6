package io.restrace.explain;

import io.restrace.event.Loader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Reads classes from the roots, without loading them. */
final class ClassFiles {
  private static final int MAX_SIZE = 2 << 20;
  private static final int MAX_SUPERTYPES = 32;
  private static final int VERSION_OFFSET = 6;

  private ClassFiles() {}

  static String nameOf(String className) {
    return className.replace('.', '/').concat(".class");
  }

  static @Nullable Place locate(String className, List<Loader> loaders, Surroundings surroundings) {
    for (Loader loader : loaders) {
      Place place = locate(className, surroundings.placesOf(loader));
      if (place != null) {
        return place;
      }
    }
    return null;
  }

  static @Nullable Place locate(String className, List<Place> places) {
    String file = nameOf(className);
    for (Place place : places) {
      if (place.root.holdsFile(file)) {
        return place;
      }
    }
    return null;
  }

  static byte @Nullable [] read(Place place, String className) {
    return place.root.read(nameOf(className), MAX_SIZE);
  }

  /** Whether the ASCII text is anywhere in the class: far quicker than parsing it. */
  static boolean mentions(byte @Nullable [] bytes, String text) {
    return bytes != null && new String(bytes, StandardCharsets.ISO_8859_1).contains(text);
  }

  /** Changes the bytes. Throws a {@code RuntimeException}, now or later, if they are no class. */
  static ClassReader reader(byte[] bytes) {
    // ASM refuses a version that is newer than itself, though the parts read here do not change.
    bytes[VERSION_OFFSET] = 0;
    bytes[VERSION_OFFSET + 1] = Opcodes.V17;
    return new ClassReader(bytes);
  }

  /** The class and those of its supertypes that the places show, nearest first. */
  static List<String> lineage(String className, List<Place> places) {
    List<String> types = new ArrayList<>();
    types.add(className);
    for (int i = 0; i < types.size() && i < MAX_SUPERTYPES; i++) {
      Place place = locate(types.get(i), places);
      byte[] bytes = place == null ? null : read(place, types.get(i));
      for (String supertype : bytes == null ? Collections.<String>emptyList() : supertypes(bytes)) {
        if (supertype != null && !types.contains(supertype.replace('/', '.'))) {
          types.add(supertype.replace('/', '.'));
        }
      }
    }
    return types;
  }

  private static List<String> supertypes(byte[] bytes) {
    try {
      ClassReader reader = reader(bytes);
      List<String> names = new ArrayList<>(Arrays.asList(reader.getInterfaces()));
      names.add(0, reader.getSuperName());
      return names;
    } catch (RuntimeException e) {
      return Collections.emptyList();
    }
  }
}
