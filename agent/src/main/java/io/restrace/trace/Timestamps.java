package io.restrace.trace;

import java.time.LocalDate;

/** Writes times as ISO 8601 in UTC, without the start-up cost of {@code DateTimeFormatter}. */
public final class Timestamps {
  private static final long DAY = 86_400_000;

  private long lastMillis = Long.MIN_VALUE;
  private String last = "";

  public String format(long epochMillis) {
    if (epochMillis != lastMillis) {
      long ofDay = Math.floorMod(epochMillis, DAY);
      last =
          LocalDate.ofEpochDay(Math.floorDiv(epochMillis, DAY))
              + "T"
              + padded(ofDay / 3_600_000, 100)
              + ":"
              + padded(ofDay / 60_000 % 60, 100)
              + ":"
              + padded(ofDay / 1000 % 60, 100)
              + "."
              + padded(ofDay % 1000, 1000)
              + "Z";
      lastMillis = epochMillis;
    }
    return last;
  }

  private static String padded(long value, int limit) {
    return Long.toString(limit + value).substring(1);
  }
}
