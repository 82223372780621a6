package io.restrace.logging;

/** Takes entries for the logger {@value #NAME}. All calls come from one thread. */
public interface Log {
  String NAME = "restrace";

  /** {@code progress} is to be run whenever an entry gets through. */
  void open(Runnable progress);

  /** May hold the entry back until a flush. */
  void add(Entry entry);

  void flush(Urgency urgency);

  /** Whether entries are held back that a later flush may write. */
  boolean isWaiting();

  /** The lookups in the entries that have been written. */
  long written();

  /** Forgets what is held back. */
  void discard();

  void close();

  /** How long a flush can afford to wait for a better moment. */
  enum Urgency {
    ROUTINE,
    /** The application's logger may be about to stop. */
    EXITING,
    /** Nothing may be left. */
    LAST
  }
}
