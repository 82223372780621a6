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

  /** A copy that can be queued. */
  Answer withoutValues() {
    Answer copy = new Answer(loader);
    copy.outcome = outcome;
    copy.closed = closed;
    return copy;
  }
}
