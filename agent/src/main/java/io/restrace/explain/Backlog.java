package io.restrace.explain;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The bounded queue of cases, and the count of those that were never finished. */
final class Backlog {
  private static final long CAPACITY = 6 << 20;

  /** After an overflow nothing is added until this little is left, so that exit stays quick. */
  private static final long LOW_WATER = CAPACITY / 32;

  private final Deque<Case> cases = new ArrayDeque<>();
  private final AtomicLong unexplained = new AtomicLong();
  private volatile boolean full;
  private volatile boolean closed;
  private long weight;
  private long added;
  private long taken;
  private boolean starved;

  /** Settlements are numbered; the latest is due once {@code taken} reaches {@code settleAt}. */
  private long asked;

  private long answered;
  private long settleAt;

  boolean hasRoom() {
    return !full;
  }

  /** Counts a distinct lookup as unexplained until {@link #finished} is called for it. */
  void opened() {
    unexplained.incrementAndGet();
  }

  void finished() {
    unexplained.decrementAndGet();
  }

  long unexplained() {
    return unexplained.get();
  }

  synchronized void add(Case next) {
    cases.add(next);
    added++;
    weight += next.weight;
    full |= weight >= CAPACITY;
    if (starved) {
      starved = false;
      notifyAll();
    }
  }

  /**
   * The next case, or null after a wait. A settlement cuts both waits short.
   *
   * @param pauseMillis how long to take nothing
   * @param idleMillis the longest wait, or 0 for no limit
   */
  @SuppressWarnings("WaitNotInLoop") // The caller loops.
  synchronized @Nullable Case take(long pauseMillis, long idleMillis) {
    if (asked == answered && !closed && (pauseMillis > 0 || cases.isEmpty())) {
      starved = pauseMillis == 0;
      try {
        wait(
            pauseMillis == 0 || (idleMillis > 0 && idleMillis < pauseMillis)
                ? idleMillis
                : pauseMillis);
      } catch (InterruptedException e) {
        // Some applications interrupt every thread; only close() ends this one.
      }
      return null;
    }
    Case next = cases.poll();
    if (next != null) {
      taken++;
      weight -= next.weight;
      full &= weight > LOW_WATER;
    }
    return next;
  }

  /** The number of a settlement whose cases have all been taken, or 0. */
  synchronized long dueSettlement() {
    return asked > answered && taken >= settleAt ? asked : 0;
  }

  synchronized void settled(long settlement) {
    if (settlement > answered) {
      answered = settlement;
      notifyAll();
    }
  }

  synchronized boolean settle(long millis) {
    if (added == 0) {
      return true;
    }
    long mine = ++asked;
    settleAt = added;
    notifyAll();
    long deadline = System.nanoTime() + millis * 1_000_000;
    boolean interrupted = false;
    for (long left = millis;
        answered < mine && !closed && left > 0;
        left = (deadline - System.nanoTime()) / 1_000_000) {
      try {
        wait(left);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return answered >= mine;
  }

  synchronized void close() {
    closed = true;
    cases.clear();
    notifyAll();
  }

  boolean isClosed() {
    return closed;
  }
}
