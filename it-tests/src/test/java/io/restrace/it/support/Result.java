package io.restrace.it.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** How a forked process ended. */
public record Result(String command, int status, String out, String err) {
  /** Fails, showing all the output, unless the status is 0. */
  public Result ok() {
    return withStatus(0);
  }

  public Result withStatus(int expected) {
    assertThat(status).as("the status of %s%n%s%s", command, out, err).isEqualTo(expected);
    return this;
  }

  public List<String> lines() {
    return out.lines().toList();
  }
}
