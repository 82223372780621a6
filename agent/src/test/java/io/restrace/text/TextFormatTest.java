package io.restrace.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.restrace.event.Loader;
import io.restrace.event.Lookup;
import io.restrace.event.Outcome;
import io.restrace.event.Step;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFormatTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ababab | a: miss > b: miss, 3 times over",
        "aba | a: miss > b: miss > a: miss",
        "abac | a: miss > b: miss > a: miss > c: miss"
      })
  void aPathThatRepeatsItselfIsShownOnce(String loaders, String shown) {
    Lookup.Builder lookup = new Lookup.Builder();
    lookup.path =
        loaders
            .chars()
            .mapToObj(id -> new Loader(id, Character.toString(id), null, null, null, Map.of()))
            .map(loader -> new Step(loader, Outcome.MISSING, false))
            .toList();
    assertThat(new TextFormat(Palette.PLAIN).block(new Block(lookup.build(), false)))
        .endsWith(TextFormat.NEXT_LINE + shown);
  }
}
