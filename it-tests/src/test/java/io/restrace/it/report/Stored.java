package io.restrace.it.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.restrace.it.support.Project;
import io.restrace.it.support.Trace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** The stored format 1 traces: the demo's web application on Tomcat 9 and on Resin 4. */
final class Stored {
  private static final Path FOLDER = Project.ROOT.resolve("it-tests/src/test/traces/format-1");
  static final Path TOMCAT = FOLDER.resolve("tomcat.jsonl");
  static final Path RESIN = FOLDER.resolve("resin.jsonl");

  private Stored() {}

  /** A trace of that many lookups, of that many names, in the shape of a real one. */
  static void repeat(OutputStream stream, int lookups, int names) throws IOException {
    Trace resin = Trace.read(RESIN);
    String[] parts =
        resin
            .lookup("/a.txt")
            .toString()
            .replaceFirst("\"id\":\\d+", "\"id\":@")
            .split("@|(?<=[/\"]a)(?=\\.txt)", -1);
    try (java.io.Writer out =
        new java.io.BufferedWriter(new java.io.OutputStreamWriter(stream, UTF_8), 1 << 16)) {
      for (String type : List.of("start", "loader")) {
        for (JsonNode record : resin.ofType(type)) {
          out.write(record + "\n");
        }
      }
      for (int i = 0; i < lookups; i++) {
        out.write(parts[0] + (i + 1));
        for (int part = 1; part < parts.length; part++) {
          out.write(parts[part]);
          out.write(part < parts.length - 1 ? String.valueOf(i % names) : "\n");
        }
      }
      out.write(
          resin.end().toString().replaceFirst("\"lookups\":\\d+", "\"lookups\":" + lookups) + "\n");
    }
  }

  static Path gzip(Path file, String text) throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(text.getBytes(UTF_8));
    }
    return file;
  }
}
