package io.restrace.capture;

import io.restrace.event.Outcome;
import io.restrace.loaders.LoaderRef;
import org.jspecify.annotations.Nullable;

/** What one loader said during a lookup: a step of the path, while it still holds live objects. */
final class Answer {
  final LoaderRef loader;
  Outcome outcome = Outcome.MISSING;
  boolean closed;

  /** The URL, stream, enumeration or exception, to recognise it when it is handed on. */
  @Nullable Object value;

  /** A {@code URL}, its text, or a {@code Supplier} of its text. */
  @Nullable Object origin;

  /** Whether the server has shown that it goes on to use this, with no URL being opened. */
  boolean chosen;

  Answer(LoaderRef loader) {
    this.loader = loader;
  }

  Answer copy() {
    Answer copy = new Answer(loader);
    copy.value = value;
    copy.origin = origin;
    return copy;
  }

  /** Drops the application's objects, so that the step can be queued. */
  void letGo() {
    value = null;
    origin = null;
  }
}
