package io.restrace.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class HandoffTest {
  /** Each urgent item wakes the waiting producers, and a burst of findings is many of those. */
  @Test
  void beingWokenOftenIsNoStall() throws Exception {
    Handoff<String> queue = new Handoff<>(1, 10_000);
    queue.put("fills it", 1);
    CompletableFuture<Boolean> waiting = CompletableFuture.supplyAsync(() -> queue.put("waits", 1));
    for (int i = 0; i < 400; i++) {
      queue.putUrgent("finding");
      Thread.sleep(1);
    }
    queue.take(0);
    assertThat(waiting.get()).isTrue();
  }

  @Test
  void aConsumerThatDoesNothingIsAStall() {
    Handoff<String> queue = new Handoff<>(1, 100);
    assertThat(queue.put("fills it", 1)).isTrue();
    assertThat(queue.put("refused", 1)).isFalse();
    assertThat(queue.take(0)).containsExactly("fills it");
    assertThat(queue.put("taken again", 1)).isTrue();
  }
}
