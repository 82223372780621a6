package io.restrace.output;

import io.restrace.event.Event;
import java.io.IOException;

/** Where one output's events end up. All calls come from that output's thread. */
public interface Sink {
  /** For messages, such as a file's path. */
  String name();

  /**
   * Does the slow part of setting up. {@code progress} is to be run whenever output gets through.
   */
  void open(Runnable progress) throws IOException;

  /**
   * Called before each batch, and to try again after a failure. Throws if nothing can be written.
   */
  void prepare() throws IOException;

  /** May buffer. An {@link End} releases whatever is held back. */
  void write(Event event) throws IOException;

  /** Called after each batch, and every few milliseconds for a second after the last. */
  void flush() throws IOException;

  /** Writes now what it would hold back, as the application is about to run its shutdown hooks. */
  default void hurry() throws IOException {}

  /** Whether {@link #flush} has work left, and must go on being called when no event comes. */
  default boolean isWaiting() {
    return false;
  }

  /** Forgets what a failure left unwritten. */
  void discard();

  /** The lookups that have really been written, or folded into a count. */
  long recorded();

  void close() throws IOException;
}
