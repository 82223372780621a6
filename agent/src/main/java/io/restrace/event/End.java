package io.restrace.event;

/** Closes a tracing run, with the totals of the output that it is written to. */
public final class End implements Event {
  /** Lookups recorded. */
  public final long lookups;

  /** Lookups that passed the filters and were not recorded. */
  public final long dropped;

  /** Distinct lookups that were recorded but never examined for findings. */
  public final long unexplained;

  /** Why tracing ended: {@code exit}, {@code detach} or {@code duration}. */
  public final String reason;

  public End(long lookups, long dropped, long unexplained, String reason) {
    this.lookups = lookups;
    this.dropped = dropped;
    this.unexplained = unexplained;
    this.reason = reason;
  }
}
