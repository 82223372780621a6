package io.restrace.output;

import io.restrace.event.End;
import io.restrace.event.Event;
import io.restrace.event.Gap;
import io.restrace.event.Start;
import java.io.IOException;

/** A sink that writes to a file or stream. */
abstract class ByteSink implements Sink {
  final Destination out;

  ByteSink(Destination out) {
    this.out = out;
  }

  static boolean isEssential(Event event) {
    return event instanceof Start || event instanceof Gap || event instanceof End;
  }

  @Override
  public String name() {
    return out.name();
  }

  @Override
  public void open(Runnable progress) throws IOException {
    out.open(progress);
  }

  @Override
  public void flush() throws IOException {
    out.drain();
  }

  @Override
  public void discard() {
    out.discard();
  }

  @Override
  public long recorded() {
    return out.recorded();
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
