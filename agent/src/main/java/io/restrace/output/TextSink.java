package io.restrace.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.restrace.event.Event;
import io.restrace.options.Options;
import io.restrace.text.Block;
import io.restrace.text.Palette;
import io.restrace.text.TextFormat;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes blocks for people. */
final class TextSink extends ByteSink implements Blocks.Printer {
  private final TextFormat format;
  private final Blocks blocks;

  TextSink(Destination out, Palette palette, Options options) {
    super(out);
    format = new TextFormat(palette);
    blocks = new Blocks(this, format, options);
  }

  @Override
  public void prepare() throws IOException {
    out.prepare();
  }

  @Override
  public void write(Event event) throws IOException {
    blocks.add(event);
  }

  @Override
  public void flush() throws IOException {
    blocks.releaseDue();
    super.flush();
  }

  @Override
  public void discard() {
    blocks.discard();
    super.discard();
  }

  @Override
  public void block(Block block) throws IOException {
    line(format.block(block));
    out.commit(block.continued ? 0 : 1, false);
  }

  @Override
  public void folded() throws IOException {
    out.commit(1, true);
  }

  @Override
  public void message(@Nullable Event event, String text) throws IOException {
    line(text);
    out.commit(0, event != null && isEssential(event));
  }

  private void line(String text) throws IOException {
    out.write((text + "\n").replace("\n", System.lineSeparator()).getBytes(UTF_8));
  }
}
