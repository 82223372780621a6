package io.restrace.cli;

import io.restrace.digest.Digest;
import io.restrace.digest.Digester;
import io.restrace.digest.Progress;
import io.restrace.options.UsageException;
import io.restrace.text.Palette;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The files that trace commands read and write, with failures put in plain words. */
final class TraceFiles {
  private static final String STANDARD_INPUT = "-";

  /** Writes a file's content. */
  interface Content {
    void write(OutputStream out) throws IOException;
  }

  private TraceFiles() {}

  static Digest read(List<String> arguments, Digester digester) {
    List<String> files = expand(arguments);
    long total =
        files.contains(STANDARD_INPUT)
            ? 0
            : files.stream().mapToLong(file -> new File(file).length()).sum();
    Consumer<String> terminal = Palette.isTerminal(2) ? System.err::print : text -> {};
    try (Progress progress = new Progress(terminal, System::nanoTime, total)) {
      for (String file : files) {
        boolean standard = file.equals(STANDARD_INPUT);
        try (InputStream in = standard ? System.in : new FileInputStream(file)) {
          digester.read(standard ? "standard input" : file, progress.watch(in));
        } catch (IOException e) {
          throw new UsageException(
              "cannot read the trace " + (standard ? "on standard input: " : "") + e.getMessage(),
              e);
        }
      }
    }
    return digester.finish();
  }

  /** A folder stands for its traces, and a file that is named twice is read once. */
  private static List<String> expand(List<String> arguments) {
    Map<Path, String> files = new LinkedHashMap<>();
    for (String argument : arguments) {
      File named = new File(argument);
      File[] found = {named};
      if (!argument.equals(STANDARD_INPUT) && !named.exists()) {
        throw new UsageException(
            argument + " does not exist; was the agent run with out=" + argument + "?");
      } else if (named.isDirectory()) {
        found = named.listFiles(file -> file.isFile() && isNamedAsTrace(file.getName()));
        if (found == null || found.length == 0) {
          throw new UsageException("the folder " + argument + " has no *.jsonl trace");
        }
        Arrays.sort(found);
      }
      for (File file : found) {
        files.putIfAbsent(file.toPath().toAbsolutePath().normalize(), file.getPath());
      }
    }
    return new ArrayList<>(files.values());
  }

  /** Also what rotation makes of the name: {@code a.jsonl.1}, {@code a.jsonl-20240131.gz}. */
  private static boolean isNamedAsTrace(String name) {
    return name.matches("(?is).*\\.jsonl[-._\\d]*(\\.gz)?");
  }

  /** Refuses, before any work is done, an output that would replace a trace. */
  static void checkOutput(String flag, @Nullable Path output, List<String> traces) {
    if (output == null) {
      return;
    }
    try {
      boolean isTrace = isNamedAsTrace(output.toString());
      for (String trace : traces) {
        isTrace |=
            Files.exists(output)
                && new File(trace).exists()
                && Files.isSameFile(output, Paths.get(trace));
      }
      if (isTrace || Files.isDirectory(output)) {
        throw new UsageException(
            flag
                + " takes the file to write, and "
                + output
                + " is a "
                + (isTrace ? "trace" : "folder"));
      }
    } catch (IOException e) {
      throw failure("write", output, e);
    }
  }

  /** Replaces a file only once the new content is whole. */
  static void write(Path file, Content content) {
    try {
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        writeInPlace(file, content);
        return;
      }
      Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
      Path folder = Objects.requireNonNull(target.getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Path draft =
          folder.resolve(".restrace-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
      try {
        writeInPlace(draft, content);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw failure("write", file, e);
    }
  }

  private static void writeInPlace(Path file, Content content) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      content.write(out);
    }
  }

  static UsageException failure(String verb, Path file, IOException e) {
    String reason =
        e instanceof FileSystemException ? ((FileSystemException) e).getReason() : e.getMessage();
    if (e instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (e instanceof FileAlreadyExistsException) {
      reason = e.getMessage() + " is not a folder";
    } else if (e instanceof CharacterCodingException) {
      reason = "it is not UTF-8 text; save it as UTF-8";
    }
    return new UsageException(
        "cannot " + verb + " " + file + ": " + (reason != null ? reason : e), e);
  }
}
