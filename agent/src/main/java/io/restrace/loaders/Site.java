package io.restrace.loaders;

import org.jspecify.annotations.Nullable;

/** A method that is woven, and what a call of it means. */
public final class Site {
  /** What a call means. */
  public enum Role {
    /** Resolves the name against a class, and hands it to that class's loader. */
    CLASS,
    /** Hands the name to a module's loader. */
    MODULE,
    /** Hands the name to the system loader. */
    SYSTEM,
    /** Asks a loader, which may delegate. A static one is the bootstrap loader's. */
    ASK,
    /** Has a loader search its own roots. A static one is the bootstrap loader's. */
    SEARCH,
    /** Only promises a lookup, which is made when its result is read. */
    DEFER,
    /** Opens a URL, which shows where a stream's bytes come from. */
    OPEN,
    /** Moves through an enumeration of the application's own class. */
    ITERATE
  }

  /** What a call returns. */
  public enum Result {
    URL,
    STREAM,
    ENUMERATION,
    OTHER
  }

  /** The declaring class's internal name, or null for any class that declares such a method. */
  public final @Nullable String owner;

  public final String method;

  /** A descriptor, or the start of one. */
  public final String descriptor;

  public final boolean isStatic;
  public final Role role;
  public final Result result;

  /** Whether the name is the second argument, after a module's. */
  public final boolean nameIsSecond;

  /** The API that a lookup which starts here is recorded as; null if none may start here. */
  public final @Nullable String api;

  Site(
      @Nullable String owner,
      String signature,
      Role role,
      @Nullable String api,
      boolean isStatic,
      boolean nameIsSecond) {
    this.owner = owner;
    this.method = signature.substring(0, signature.indexOf('('));
    this.descriptor = signature.substring(method.length());
    this.role = role;
    this.api = api;
    this.isStatic = isStatic;
    this.nameIsSecond = nameIsSecond;
    this.result = resultOf(descriptor.substring(descriptor.indexOf(')') + 1));
  }

  private static Result resultOf(String type) {
    switch (type) {
      case "Ljava/net/URL;":
        return Result.URL;
      case "Ljava/io/InputStream;":
        return Result.STREAM;
      case "Ljava/util/Enumeration;":
      case "Ljava/util/stream/Stream;":
        return Result.ENUMERATION;
      default:
        return Result.OTHER;
    }
  }
}
