package io.restrace.threads;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A bounded queue from many threads to one, which takes in batches. When it is full, producers wait
 * for as long as the consumer makes progress, and are refused once it has stalled.
 *
 * <p>It uses a monitor because a {@code StackOverflowError} can leave a {@code Lock} held.
 */
public final class Handoff<T> {
  private static final int WAIT_MILLIS = 50;
  private static final long WAIT_NANOS = WAIT_MILLIS * 1_000_000L;

  /** How long a busy consumer lets a batch grow, sparing producers the cost of waking it. */
  private static final int TICK_MILLIS = 15;

  /** After this many empty ticks the consumer sleeps until it is woken. */
  private static final int IDLE_TICKS = 64;

  private final long capacity;
  private final int patience;

  private List<T> items = new ArrayList<>();
  private long weight;
  private boolean closed;
  private boolean waits = true;
  private boolean asleep;
  private boolean urgent;
  private int emptyTicks;
  private long stalledAt = -1;
  private final AtomicLong progress = new AtomicLong();

  /** The capacity is in the unit of the weights; the patience in milliseconds. */
  public Handoff(long capacity, int patienceMillis) {
    this.capacity = capacity;
    this.patience = patienceMillis / WAIT_MILLIS;
  }

  /** False if the item was refused, because the consumer has stalled or the queue is closed. */
  public boolean put(T item, long itemWeight) {
    return put(item, itemWeight, null);
  }

  /** The same for a thread that consumes {@code upstream}, for which this wait is no stall. */
  public synchronized boolean put(T item, long itemWeight, @Nullable Handoff<?> upstream) {
    if (closed || (weight >= capacity && !awaitRoom(upstream))) {
      return false;
    }
    items.add(item);
    boolean halfFull = weight < capacity / 2 && weight + itemWeight >= capacity / 2;
    weight += itemWeight;
    if (asleep || halfFull) {
      asleep = false;
      notifyAll();
    }
    return true;
  }

  /** Adds an item whatever the weight, and wakes the consumer. False if the queue is closed. */
  public synchronized boolean putUrgent(T item) {
    if (!closed) {
      items.add(item);
      urgent = true;
      notifyAll();
    }
    return !closed;
  }

  /** Counts memory that the next items will share, on top of their own weights. */
  public synchronized void addWeight(long shared) {
    weight += shared;
    if (weight >= capacity / 2) {
      notifyAll();
    }
  }

  /** From now on a full queue refuses at once, whether or not the consumer makes progress. */
  public synchronized void stopWaiting() {
    waits = false;
    notifyAll();
  }

  /**
   * A wait counts for what it took, as an urgent item cuts it short, but for no more than was
   * asked, as a long garbage collection is no stall.
   */
  private boolean awaitRoom(@Nullable Handoff<?> upstream) {
    boolean interrupted = false;
    long seen = progress.get();
    long fruitlessNanos = 0;
    while (weight >= capacity && !closed && waits && stalledAt != progress.get()) {
      long start = System.nanoTime();
      try {
        wait(WAIT_MILLIS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
      if (upstream != null) {
        upstream.madeProgress();
      }
      fruitlessNanos += Math.min(System.nanoTime() - start, WAIT_NANOS);
      if (progress.get() != seen) {
        seen = progress.get();
        fruitlessNanos = 0;
      } else if (fruitlessNanos >= patience * WAIT_NANOS) {
        stalledAt = seen;
        notifyAll();
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return weight < capacity && !closed;
  }

  /**
   * Everything that is queued: perhaps nothing, as the consumer gets a turn every few milliseconds
   * for a second after each item. Null once the queue is closed and empty.
   *
   * @param maxIdleMillis the longest sleep after that second, or 0 for no limit
   */
  @SuppressWarnings("WaitNotInLoop") // An early return is only a smaller batch.
  public synchronized @Nullable List<T> take(long maxIdleMillis) {
    if (!closed && !urgent && weight < capacity / 2) {
      asleep = items.isEmpty() && emptyTicks >= IDLE_TICKS;
      try {
        wait(asleep ? maxIdleMillis : TICK_MILLIS);
      } catch (InterruptedException e) {
        // Some applications interrupt every thread; only close() ends this one.
      }
    }
    asleep = false;
    urgent = false;
    madeProgress();
    if (items.isEmpty()) {
      makeRoom();
      emptyTicks = Math.min(emptyTicks + 1, IDLE_TICKS);
      return closed ? null : Collections.emptyList();
    }
    List<T> batch = items;
    try {
      items = new ArrayList<>();
    } catch (OutOfMemoryError e) {
      // The consumer must outlive a full heap; the items wait for its next turn.
      return Collections.emptyList();
    }
    makeRoom();
    emptyTicks = 0;
    return batch;
  }

  private void makeRoom() {
    if (weight >= capacity) {
      notifyAll();
    }
    weight = 0;
  }

  /** The consumer calls this as it works through a batch. */
  public void madeProgress() {
    progress.lazySet(progress.get() + 1);
  }

  /** Refuses further items; those that are queued can still be taken. */
  public synchronized void close() {
    closed = true;
    notifyAll();
  }

  public synchronized boolean isClosed() {
    return closed;
  }

  /** Waits for the consumer to end, for as long as it makes progress and at most the limit. */
  public boolean awaitEnd(AgentThread consumer, long limitMillis) {
    long seen = progress.get();
    int fruitless = 0;
    for (long waited = 0;
        waited < limitMillis && !consumer.awaitEnd(WAIT_MILLIS);
        waited += WAIT_MILLIS) {
      fruitless = progress.get() == seen ? fruitless + 1 : 0;
      seen = progress.get();
      if (fruitless >= patience || isStalled()) {
        break;
      }
    }
    return !consumer.isAlive();
  }

  /**
   * Waits for the consumer to open the latch, for as long as it makes progress and at most the
   * limit.
   */
  public void await(CountDownLatch latch, int patienceMillis, int limitMillis) {
    boolean interrupted = Thread.interrupted();
    long seen = -1;
    for (int waited = 0;
        waited < limitMillis && latch.getCount() > 0 && progress.get() != seen && !isStalled();
        waited += patienceMillis) {
      seen = progress.get();
      try {
        boolean unused = latch.await(patienceMillis, TimeUnit.MILLISECONDS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized boolean isStalled() {
    return stalledAt == progress.get();
  }
}
