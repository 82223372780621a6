package io.restrace.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "*.xml|a/b/c.xml|true",
        "a/*.xml|a/b/c.xml|false",
        "a/**|a/b/c.xml|true",
        "**/c.xml|c.xml|true",
        "a/**/c.xml|a/c.xml|true",
        "*.{xml,y{a,}ml}|c.yml|true",
        "?.xml|ab.xml|false",
        "META-INF/*|meta-inf/a|false",
        "a.b|aXb|false"
      })
  void matchesPaths(String glob, String name, boolean expected) {
    assertThat(Glob.ofPath(glob).matches(name)).isEqualTo(expected);
  }

  @Test
  void aStarInALabelCrossesSlashes() {
    assertThat(Glob.ofText("webapp:*").matches("webapp:/shop/v2")).isTrue();
  }

  @Test
  void refusesWhatItCannotMean() {
    assertThatThrownBy(() -> Glob.ofPath("{a,b")).hasMessageContaining("a { with no }");
    assertThatThrownBy(() -> Glob.ofPath("{a,b}".repeat(40))).hasMessageContaining("alternatives");
    assertThatThrownBy(() -> Glob.ofPath("{".repeat(5000))).hasMessageContaining("longer than");
  }

  @Property(seed = "1", tries = 20_000)
  void agreesWithARegularExpression(
      @ForAll @Chars({'a', 'b', '/', '*', '?'}) @StringLength(max = 7) String glob,
      @ForAll @Chars({'a', 'b', '/'}) @StringLength(max = 7) String name) {
    String regex =
        glob.replaceAll("(?<=^|/)\\*\\*/", "F")
            .replaceAll("\\*\\*+", "D")
            .replace("*", "[^/]*")
            .replace("?", "[^/]")
            .replace("F", "(.*/)?")
            .replace("D", ".*");
    boolean anyFolder = !glob.contains("/") && !glob.contains("**");
    assertThat(Glob.ofPath(glob).matches(name))
        .isEqualTo(name.matches(anyFolder ? "(.*/)?" + regex : regex));
  }
}
