package io.restrace.output;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Collects records and writes them whole, several at a time, so that processes which append to one
 * file tear no line. It uses streams, because an interrupt closes a channel.
 */
public class Destination extends ByteArrayOutputStream {
  /** A pipe takes this much in one piece. */
  private static final int PIPE_BYTES = 4096;

  private final String name;
  private final int batchBytes;
  private @Nullable OutputStream out;
  private @Nullable Runnable progress;

  /** Where the last whole record ends. */
  private int committed;

  /** Where the records of the buffered lookups end. */
  private int[] lookupEnds = new int[64];

  private int buffered;
  private long recorded;

  /** The stream is never closed here. */
  public Destination(String name, OutputStream out) {
    this(name, PIPE_BYTES / 2);
    this.out = out;
  }

  Destination(String name, int batchBytes) {
    this.name = name;
    this.batchBytes = batchBytes;
  }

  final String name() {
    return name;
  }

  final long recorded() {
    return recorded;
  }

  void open(Runnable progress) throws IOException {
    this.progress = progress;
  }

  /** Returns whether the destination has started afresh, and lacks what was written before. */
  boolean prepare() throws IOException {
    return false;
  }

  /** Throws unless there is room for this many more bytes. */
  void checkRoom(int bytes) throws IOException {}

  /** Writes; on failure, {@link #salvage} says how much got through. */
  void send(byte[] bytes, int length) throws IOException {
    Objects.requireNonNull(out).write(bytes, 0, length);
  }

  long salvage() {
    return 0;
  }

  /**
   * Ends a record, which stands for that many lookups. The records that open, close and qualify a
   * trace are {@code essential}: they are written even past a size limit.
   */
  final void commit(int lookups, boolean essential) throws IOException {
    if (!essential) {
      try {
        checkRoom(count);
      } catch (IOException full) {
        count = committed;
        drain();
        throw full;
      }
    }
    committed = count;
    for (int i = 0; i < lookups; i++) {
      if (buffered == lookupEnds.length) {
        lookupEnds = Arrays.copyOf(lookupEnds, buffered * 2);
      }
      lookupEnds[buffered++] = count;
    }
    if (count >= batchBytes || buffered >= batchBytes) {
      drain();
    }
  }

  final void drain() throws IOException {
    try {
      if (committed > 0) {
        send(buf, committed);
      }
      recorded += buffered;
      if (committed > 0 && progress != null) {
        progress.run();
      }
    } catch (IOException e) {
      long written = salvage();
      for (int i = 0; i < buffered && lookupEnds[i] <= written; i++) {
        recorded++;
      }
      throw e;
    } finally {
      discard();
    }
  }

  final void discard() {
    count = 0;
    committed = 0;
    buffered = 0;
    if (buf.length > 4 * Math.max(batchBytes, PIPE_BYTES)) {
      buf = new byte[batchBytes];
    }
  }
}
