package io.restrace.it.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.restrace.it.support.Command;
import io.restrace.it.support.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The benchmarks: {@code mvn -q -Pbench}. It prints a Markdown table, a row at a time. {@code
 * -Dbench.only=REGEX} picks rows by their title.
 */
public final class Bench {
  private final Pattern only = Pattern.compile(System.getProperty("bench.only", ""));
  final Path folder = Project.TARGET.resolve("bench");

  /** Measures one tracer, in the row's unit. */
  interface Measurement {
    double of(Tracer tracer) throws Exception;
  }

  public static void main(String[] args) throws Exception {
    Bench bench = new Bench();
    Files.createDirectories(bench.folder);
    System.out.println(
        "| Time added | Untraced | restrace | Byteman | JFR | restrace / Byteman |\n|---|--:|--:|--:|--:|--:|");
    new Processes(bench).run();
    new PerLookup(bench).run();
    System.out.println("\n| Other figures | |\n|---|--:|");
    new Figures(bench).run();
  }

  boolean wants(String title) {
    return only.matcher(title).find();
  }

  /** Takes turns among the tracers, so that drift in the machine's speed hits all alike. */
  void compare(String title, String unit, int rounds, List<Tracer> tracers, Measurement measurement)
      throws Exception {
    if (!wants(title)) {
      return;
    }
    Map<String, Double> medians = medians(rounds, tracers, measurement);
    double untraced = medians.get(Tracer.NONE.name());
    String number = untraced < 20 ? "%.2f " + unit : "%.0f " + unit;
    StringBuilder row = new StringBuilder("| " + title + " | " + number.formatted(untraced) + " |");
    for (String name : List.of("restrace", "Byteman", "JFR")) {
      row.append(
              medians.containsKey(name)
                  ? (" " + number.replace("%", "%+")).formatted(medians.get(name) - untraced)
                  : "")
          .append(" |");
    }
    double added = medians.get("restrace") - untraced;
    System.out.println(
        row
            + (medians.containsKey("Byteman")
                ? " %.2f |".formatted(added / (medians.get("Byteman") - untraced))
                : " |"));
  }

  Map<String, Double> medians(int rounds, List<Tracer> tracers, Measurement measurement)
      throws Exception {
    Map<String, List<Double>> samples = new LinkedHashMap<>();
    for (int round = 0; round < rounds; round++) {
      for (Tracer tracer : tracers) {
        samples
            .computeIfAbsent(tracer.name(), name -> new ArrayList<>())
            .add(measurement.of(tracer));
        tracer.checkAndClear();
      }
    }
    Map<String, Double> medians = new LinkedHashMap<>();
    samples.forEach((name, values) -> medians.put(name, median(values)));
    return medians;
  }

  static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
  }

  /** The wall time of a process, which must end with that status, in milliseconds. */
  static double time(Command command, int status) throws IOException, InterruptedException {
    ProcessBuilder builder =
        command.toBuilder()
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    long start = System.nanoTime();
    int actual = builder.start().waitFor();
    double millis = (System.nanoTime() - start) / 1e6;
    assertThat(actual).as("the status of %s", builder.command()).isEqualTo(status);
    return millis;
  }
}
