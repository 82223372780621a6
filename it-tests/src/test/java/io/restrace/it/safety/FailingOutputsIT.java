package io.restrace.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.restrace.it.support.Command;
import io.restrace.it.support.Fork;
import io.restrace.it.support.Jdk;
import io.restrace.it.support.Project;
import io.restrace.it.support.Result;
import io.restrace.it.support.Trace;
import io.restrace.it.support.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When an output fails the host carries on, is told once, and every lookup is accounted for. */
class FailingOutputsIT {
  private static final int MANY = 60_000;

  @TempDir Path folder;

  private static Command many(Command java, String options) {
    return java.agent("explain=false," + options)
        .classPath(Project.programsJar())
        .with("programs.DistinctNames", 1, MANY, 1);
  }

  private Fork prompt(String options) {
    return Command.java(folder)
        .agent(options)
        .classPath(Project.programsJar())
        .with("programs.Prompt")
        .start();
  }

  private static long unwritten(String complaints) {
    Matcher count = Pattern.compile("(\\d+) lookups were not written").matcher(complaints);
    assertThat(count.find()).as(complaints).isTrue();
    return Long.parseLong(count.group(1));
  }

  /** The lookups of an output that works, from the same run. */
  private int made() {
    Trace whole = Trace.read(folder.resolve("whole.jsonl"));
    assertThat(whole.end().get("dropped").asInt()).isZero();
    assertThat(whole.lookups().size()).isGreaterThanOrEqualTo(MANY);
    return whole.lookups().size();
  }

  @Test
  void atMaxsizeTheFileStopsAndSaysSo() throws IOException {
    Result result = many(Command.java(folder), "maxsize=100k,out=t.jsonl,out=t.txt").run().ok();
    assertThat(result.err().lines())
        .hasSize(2)
        .allMatch(line -> line.contains("it has reached maxsize"));
    assertThat(Files.size(folder.resolve("t.jsonl"))).isBetween(90L * 1024, 100L * 1024);
    Trace trace = Trace.read(folder.resolve("t.jsonl"));
    assertThat(trace.ofType("gap"))
        .singleElement()
        .satisfies(gap -> assertThat(gap.get("reason").asText()).contains("maxsize"));
    assertThat(trace.end().get("lookups").asInt()).isEqualTo(trace.lookups().size());
    assertThat(trace.lookups().size() + trace.end().get("dropped").asInt())
        .isBetween(MANY, MANY + 20);
    assertThat(Tree.read(folder.resolve("t.txt")))
        .contains("it has reached maxsize", "more lookups were dropped");
  }

  /** A limit on file size fails a write part way through, as a full disk does. */
  @Test
  void aFullDiskIsToldOnceAndCounted() {
    Result result =
        many(
                shell("ulimit -f 200; exec \"$@\"").with("-XX:-UsePerfData"),
                "include=names/**,out=t.jsonl")
            .run()
            .ok();
    assertThat(result.err().lines())
        .hasSize(2)
        .first()
        .asString()
        .contains("cannot write to t.jsonl: File too large");
    assertThat(Trace.read(folder.resolve("t.jsonl")).lookups().size() + unwritten(result.err()))
        .isEqualTo(MANY);
  }

  @Test
  void aPipeThatNobodyReadsCostsTheOtherOutputNothing() {
    Command.of(folder, "mkfifo", "pipe").run().ok();
    Result result = many(Command.java(folder), "out=pipe,out=whole.jsonl").run().ok();
    assertThat(result.err().lines()).hasSize(2).first().asString().contains("pipe has stalled");
    assertThat(unwritten(result.err())).isEqualTo(made());
  }

  /** The pipe takes some of a batch, and then not even the complaints. */
  @Test
  void aStalledStandardErrorDoesNotHoldTheExit() {
    many(
            shell(
                "{ \"$@\" 2>&1 >/dev/null; echo $? >status; } | until [ -e status ]; do sleep 0.1; done"),
            "verbose=true,out=stderr,out=whole.jsonl")
        .run()
        .ok();
    assertThat(Tree.read(folder.resolve("status"))).isEqualTo("0\n");
    assertThat(made()).isGreaterThanOrEqualTo(MANY);
  }

  @Test
  void whatAPipeTookBeforeItStalledIsNotCountedAsLost() {
    Result result =
        many(
                shell("{ \"$@\"; touch over; } | { until [ -e over ]; do sleep 0.1; done; cat; }"),
                "format=jsonl,out=stdout,out=whole.jsonl")
            .run()
            .ok();
    assertThat(lookupsIn(result) + unwritten(result.err())).isEqualTo(made());
  }

  /** It never stalls, and is still far behind when the wait at exit is over. */
  @Tag("ci")
  @Test
  void whatASlowPipeHasNotTakenAtExitIsCounted() {
    Result result =
        shell(
                "{ \"$@\"; touch over; } | { until [ -e over ]; do dd bs=4096 count=1 status=none; sleep 0.2; done; cat; }")
            .agent("explain=false,include=names/**,format=jsonl,out=stdout")
            .classPath(Project.programsJar())
            .with("programs.DistinctNames", 1, 12_000, 1)
            .run()
            .ok();
    // The write that was under way may yet get through.
    assertThat(lookupsIn(result) + unwritten(result.err())).isBetween(12_000L, 12_050L);
  }

  private static long lookupsIn(Result result) {
    return result.lines().stream().filter(line -> line.startsWith("{\"type\":\"lookup\"")).count();
  }

  /** In the script, {@code "$@"} is the java command. */
  private Command shell(String script) {
    return Command.of(folder, "bash", "-c", script, "-", Jdk.current().tool("java"));
  }

  @Test
  void aPipeThatIsReadAgainGetsAGapAndTheRest() throws Exception {
    Command.of(folder, "mkfifo", "pipe.jsonl").run().ok();
    try (Fork fork = prompt("explain=false,out=pipe.jsonl")) {
      fork.send("name\n".repeat(MANY) + "last");
      fork.awaitOutput("last=null").awaitOutput("has stalled");
      try (Fork reader = Command.of(folder, "cat", "pipe.jsonl").start()) {
        reader.awaitOutput("\"name\":\"name\"");
        fork.finish().ok();
        Trace trace = Trace.parse(reader.finish().out());
        assertThat(trace.ofType("gap")).hasSize(1);
        assertThat(trace.lookups().size() + trace.end().get("dropped").asInt()).isEqualTo(MANY + 2);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mv t.jsonl old.jsonl",
        "cp t.jsonl old.jsonl && : > t.jsonl",
        "cp t.jsonl old.jsonl && rm t.jsonl"
      })
  void aRotatedOrDeletedFileIsBegunAgain(String rotation) {
    try (Fork fork = prompt("out=t.jsonl")) {
      fork.await(
          "the first lookup", () -> Trace.read(folder.resolve("t.jsonl")).lookups().size() == 1);
      Command.of(folder, "bash", "-c", rotation).run().ok();
      fork.send("next");
      assertThat(fork.finish().ok().err()).isEmpty();
    }
    Trace fresh = Trace.read(folder.resolve("t.jsonl"));
    assertThat(fresh.ofType("start"))
        .isEqualTo(Trace.read(folder.resolve("old.jsonl")).ofType("start"));
    assertThat(fresh.path(fresh.lookup("next"))).endsWith("app:missing");
  }

  @Test
  void afterAKillTheFileReadsAndTheNextRunStartsOnItsOwnLine() throws IOException {
    Path file = folder.resolve("t.jsonl");
    try (Fork fork = prompt("out=t.jsonl")) {
      fork.send("last");
      fork.await("the last lookup", () -> Trace.read(file).lookups("last").size() == 1);
    }
    assertThat(Trace.read(file).ofType("end")).isEmpty();
    Files.writeString(file, Tree.read(file) + "{\"type\":\"look");
    try (Fork fork = prompt("out=t.jsonl")) {
      fork.finish().ok();
    }
    assertThat(Tree.read(file)).contains("{\"type\":\"look\n{\"type\":\"start\"");
  }

  @Tag("ci")
  @Test
  void eightJvmsAppendingToOneFileTearNoLine() {
    List<Fork> forks =
        Stream.generate(() -> many(Command.java(folder), "include=names/**,out=t.jsonl").start())
            .limit(8)
            .toList();
    try {
      forks.forEach(fork -> fork.finish().ok());
    } finally {
      forks.forEach(Fork::close);
    }
    assertThat(
            Trace.read(folder.resolve("t.jsonl")).lookups().stream()
                .collect(Collectors.groupingBy(lookup -> lookup.get("run"), Collectors.counting()))
                .values())
        .hasSize(8)
        .containsOnly((long) MANY);
  }
}
