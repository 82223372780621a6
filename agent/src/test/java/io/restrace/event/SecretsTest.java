package io.restrace.event;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "http://ann:p@ss@host/a|http://ann:***@host/a",
        "jar:https://ghp_token@host/a.jar!/b|jar:https://***@host/a.jar!/b",
        "no ftp://a:b@c/ nor ftp://d:e@f/|no ftp://a:***@c/ nor ftp://d:***@f/",
        "jar:http://h/a.jar?v=1&X-Amz-Signature=abc!/b|jar:http://h/a.jar?v=1&X-Amz-Signature=***!/b",
        "db://h;user=a;password=b|db://h;user=a;password=***",
        "jar:http://h/a.jar?password=a!b!/c|jar:http://h/a.jar?password=***!/c",
        "http://host:8080/a@b|http://host:8080/a@b",
        "file:///home/a@b/key=1|file:///home/a@b/key=1"
      })
  void masksCredentialsAndNothingElse(String text, String masked) {
    assertThat(Secrets.mask(text)).isEqualTo(masked);
    assertThat(Secrets.mask(masked)).isEqualTo(masked);
  }
}
