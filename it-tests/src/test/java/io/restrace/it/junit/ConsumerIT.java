package io.restrace.it.junit;

import static org.assertj.core.api.Assertions.assertThat;

import io.restrace.it.support.Command;
import io.restrace.it.support.Project;
import io.restrace.it.support.Result;
import io.restrace.it.support.Trace;
import io.restrace.it.support.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A project outside the checkout builds with the snippets of docs/testing.md, as they stand there.
 */
@Tag("ci")
class ConsumerIT {
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>com.shop</groupId><artifactId>shop</artifactId><version>1</version>
        <properties>
          <maven.compiler.release>17</maven.compiler.release>
          <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
          <argLine/>
        </properties>
        <dependencies>
          %s
          <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.14.4</version><scope>test</scope></dependency>
          <dependency><groupId>org.mockito</groupId><artifactId>mockito-core</artifactId><version>5.20.0</version><scope>test</scope></dependency>
          <dependency><groupId>ch.qos.logback</groupId><artifactId>logback-classic</artifactId><version>1.5.18</version></dependency>
          <dependency><groupId>com.shop</groupId><artifactId>vendor</artifactId><version>1</version><scope>system</scope><systemPath>${basedir}/vendor.jar</systemPath></dependency>
          <dependency><groupId>com.shop</groupId><artifactId>shop-config</artifactId><version>1</version><scope>system</scope><systemPath>${basedir}/shop-config.jar</systemPath></dependency>
        </dependencies>
        <build><plugins>
          <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
          <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.1</version></plugin>
          <plugin><artifactId>maven-jar-plugin</artifactId><version>3.5.1</version></plugin>
          <plugin>
            <groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId><version>0.8.14</version>
            <executions><execution><goals><goal>prepare-agent</goal></goals></execution></executions>
          </plugin>
          %s
        </plugins></build>
      </project>
      """;
  private static final String BARE_SUREFIRE =
      "<plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.6</version></plugin>";
  private static final String SHOP =
      "package com.shop; public class Shop { public static void start() { org.slf4j.LoggerFactory.getLogger(Shop.class).info(\"open\"); } }";
  private static final String UNAWARE =
      """
      package com.shop;

      class %s {
        @org.junit.jupiter.api.Test
        void starts() {
          Shop.start();
          Runnable task = org.mockito.Mockito.mock(Runnable.class);
          task.run();
          org.mockito.Mockito.verify(task).run();
        }
      }
      """;

  @TempDir static Path repository;
  @TempDir Path project;

  /**
   * Installs a copy of the sources into a repository that shares all but io.restrace with the
   * user's, so that nothing is downloaded twice, and no other build's restrace is read or left.
   */
  @BeforeAll
  static void install(@TempDir Path copy) throws IOException {
    Path shared = Path.of(System.getProperty("maven.repo.local"));
    link(shared, repository, "io");
    link(shared.resolve("io"), Files.createDirectory(repository.resolve("io")), "restrace");
    Tree sources = new Tree();
    for (String name :
        List.of("pom.xml", "agent/pom.xml", "demo-app/pom.xml", "it-tests/pom.xml")) {
      sources.with(name, Project.ROOT.resolve(name));
    }
    sources.with("agent/src/", Project.ROOT.resolve("agent/src")).toFolder(copy);
    String[] command = block("sh", 0).trim().split(" ", -1);
    maven(copy, (Object[]) Arrays.copyOfRange(command, 1, command.length)).ok();
  }

  private static void link(Path from, Path into, String except) throws IOException {
    for (String name : from.toFile().list()) {
      if (!name.equals(except)) {
        Files.createSymbolicLink(into.resolve(name), from.resolve(name));
      }
    }
  }

  @AfterAll
  static void unlink() throws IOException {
    try (Stream<Path> links = Files.walk(repository, 2)) {
      for (Path link : links.filter(Files::isSymbolicLink).toList()) {
        Files.delete(link);
      }
    }
  }

  private static Result maven(Path folder, Object... arguments) {
    // Of two values for a property, Maven takes the last.
    return Command.maven(folder, "-Dmaven.repo.local=" + repository).with(arguments).run();
  }

  private static String block(String language, int index) {
    return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
        .matcher(Tree.read(Project.ROOT.resolve("docs/testing.md")))
        .results()
        .toList()
        .get(index)
        .group(1);
  }

  private void write(String plugins, String... tests) {
    Tree files =
        Tree.of(
            "pom.xml",
            POM.formatted(block("xml", 0), plugins),
            "src/main/java/com/shop/Shop.java",
            SHOP);
    for (String test : tests) {
      files.with("src/test/java/com/shop/" + test + ".java", UNAWARE.formatted(test));
    }
    files.toFolder(project);
    Tree.of("logback.xml", "<configuration><root level='INFO'/></configuration>")
        .toJar(project.resolve("shop-config.jar"));
    Tree.of("logback.xml", "<configuration><root level='OFF'/></configuration>")
        .toJar(project.resolve("vendor.jar"));
  }

  private void fixVendor() {
    Tree.of("vendor.txt", "").toJar(project.resolve("vendor.jar"));
  }

  @Test
  void theDependencyAloneCatchesAShadowedFile() {
    write(BARE_SUREFIRE);
    Tree.of("src/test/java/com/shop/ShopTest.java", "package com.shop;\n" + block("java", 0))
        .toFolder(project);
    assertThat(maven(project, "test").withStatus(1).out())
        .contains(
            "Expected \"logback.xml\" to come from", "vendor.jar!/logback.xml", "[shadowed-copy]");
    fixVendor();
    assertThat(maven(project, "test").ok().out()).contains("Tests run: 1, Failures: 0");
    assertThat(repository.resolve("io/restrace/restrace/0.1.0").toFile().list())
        .contains("restrace-0.1.0-javadoc.jar", "restrace-0.1.0-sources.jar");
  }

  @Test
  void theArtifactBringsNothingElse() {
    Tree.of(
            "pom.xml",
            "<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>b</artifactId><version>1</version><dependencies>"
                + block("xml", 0)
                + "</dependencies></project>")
        .toFolder(project);
    maven(
            project,
            "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
            "-Dmdep.outputFile=path.txt")
        .ok();
    assertThat(Tree.read(project.resolve("path.txt")))
        .isEqualTo(repository.resolve("io/restrace/restrace/0.1.0/restrace-0.1.0.jar").toString());
  }

  @Test
  void theSuiteFlagNeedsNoChangeToTheProject() {
    write(BARE_SUREFIRE, "OneTest");
    String flag =
        block("sh", 1)
            .trim()
            .replaceFirst("mvn test ", "")
            .replace("/path/to/restrace.jar", Project.AGENT.toString());
    assertThat(maven(project, "test", flag).withStatus(1).out())
        .contains("Expected no resource warnings", "[shadowed-copy]");
    fixVendor();
    assertThat(maven(project, "test", flag).ok().out()).contains("Tests run: 1, Failures: 0");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void severalForksMakeOneTraceThatCheckJudges(boolean restraceFirst) {
    String others = "@{argLine} -javaagent:${org.mockito:mockito-core:jar}";
    String plugins =
        block("xml", 1)
            .replaceAll(
                "<argLine>@\\{argLine} (.*)</argLine>",
                restraceFirst
                    ? "<argLine>$1 " + Matcher.quoteReplacement(others) + "</argLine>"
                    : "<argLine>" + Matcher.quoteReplacement(others) + " $1</argLine>");
    assertThat(plugins).contains(others);
    write(plugins, "OneTest", "TwoTest", "ShopIT");
    String[] verify = {"verify", "-DforkCount=2", "-DreuseForks=false"};
    assertThat(maven(project, (Object[]) verify).withStatus(1).out())
        .contains("shadowed-copy", "logback.xml", "vendor.jar", "exec-maven-plugin");
    fixVendor();
    maven(project, (Object[]) verify).ok();
    Trace trace = Trace.read(project.resolve("target/restrace.jsonl"));
    assertThat(trace.ofType("end")).hasSize(3);
    assertThat(trace.lookups("logback.xml").stream().map(lookup -> lookup.get("run")).distinct())
        .hasSize(3);
    assertThat(Tree.read(project.resolve("target/jacoco.exec"))).contains("com/shop/Shop");
    assertThat(Tree.read(project.resolve("target/restrace-junit.xml"))).contains("<testsuite");
  }
}
