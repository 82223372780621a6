package io.restrace.it.explain;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each wrong name gets its finding, and the suggested call, pasted in, finds the file. */
class WrongNameIT {
  private static final String SUBCLASS =
      "package other; public class Sub@ extends com.shop.Self { public Object run() throws Exception { return call(); } }";

  private static Scenario onLoader(String rule, String asked, String stored) {
    return new Scenario(
            rule + ": loader, " + asked, "loader.«getResourceAsStream(\"" + asked + "\")»")
        .in("app.jar", stored)
        .warns(rule, "app.jar");
  }

  private static Scenario onClass(String rule, String asked, String stored) {
    return onLoader(rule, asked, stored).code("getClass().«getResource(\"" + asked + "\")»");
  }

  private static Scenario inFolder(Scenario scenario) {
    String stored = scenario.roots.get(0).files().get(0);
    return scenario.clearRoots().in("classes/", stored).warns(scenario.rule, "classes/");
  }

  private static Scenario bundle(String asked, String stored) {
    return new Scenario(
            "bundle " + asked + " for " + stored, "«ResourceBundle.getBundle(\"" + asked + "\")»")
        .in("app.jar", stored + "=key=data")
        .gives("MissingResourceException")
        .warns("bundle-name", stored);
  }

  private static Scenario service(String stored) {
    String content = "=# providers\ncom.shop.Impl@\n";
    return new Scenario("service " + stored, "ServiceLoader.load(Greeter@.class)")
        .source("com/shop/Greeter@.java", "package com.shop; public interface Greeter@ {}")
        .source(
            "com/shop/Impl@.java", "package com.shop; public class Impl@ implements Greeter@ {}")
        .in("app.jar", stored + content)
        .warns("service-file", stored, "rename it to META-INF/services/com.shop.Greeter@")
        .fixedBy(s -> s.clearRoots().in("app.jar", "META-INF/services/com.shop.Greeter@" + content))
        .thenGives("provider");
  }

  @TestFactory
  Stream<DynamicTest> names(@TempDir Path dir) {
    return Batch.check(
        dir,
        List.of(
            onLoader("leading-slash", "/@.txt", "@.txt"),
            inFolder(onLoader("leading-slash", "/a/@.txt", "a/@.txt")),
            new Scenario("a slash on an enumeration", "loader.«getResources(\"/@.txt\")»")
                .in("app.jar", "@.txt")
                .gives("0 listed")
                .warns("leading-slash")
                .thenGives("1 listed"),
            onClass("package-relative", "@.txt", "@.txt"),
            onClass("package-relative", "com/shop/@.txt", "com/shop/@.txt"),
            onClass("root-relative", "/@.txt", "com/shop/@.txt"),
            onLoader("root-relative", "@.txt", "com/shop/@.txt"),
            new Scenario(
                    "a subclass",
                    "getClass() == Self.class ? new other.Sub@().run() :\n «getClass().getResource(\"@.txt\")»")
                .source("other/Sub@.java", SUBCLASS)
                .in("app.jar", "com/shop/@.txt")
                .warns(
                    "subclass-anchor",
                    "getClass() is other.Sub@",
                    "Self.class.getResource(\"@.txt\")"),
            onLoader("backslash", "a\\\\@.txt", "a/@.txt"),
            onLoader("letter-case", "A/@.TXT", "a/@.txt"),
            onLoader("letter-case", "t\u0131tle@.txt", "TITLE@.txt"),
            onLoader("letter-case", "T\u0130TLE@.txt", "title@.txt"),
            onLoader("unicode-form", "caf\u00e9@.txt", "cafe\u0301@.txt"),
            onLoader("white-space", " @.txt\\r", "@.txt"),
            onLoader("white-space", "\\ufeff@.txt", "@.txt"),
            onLoader("white-space", "@.txt", "@.txt "),
            onLoader("url-prefix", "classpath:@.txt", "@.txt"),
            onClass("url-prefix", "classpath*:/a/@.txt", "a/@.txt"),
            onLoader("url-prefix", "jar:file:/x/app.jar!/a/@.txt", "a/@.txt"),
            onLoader("file-path", "src/main/resources/@.txt", "@.txt"),
            onClass("file-path", "/resources/@.txt", "@.txt"),
            inFolder(onLoader("file-path", "", "a/@.txt"))
                .code("loader.«getResource(new File(\"@/classes/a/@.txt\").getAbsolutePath())»"),
            inFolder(onLoader("file-path", "@/classes/a/@.txt", "a/@.txt")),
            inFolder(onLoader("url-prefix", "", "a/@.txt"))
                .code("loader.«getResource(new File(\"@/classes/a/@.txt\").toURI().toString())»"),
            onLoader("percent-encoding", "my%20@.txt", "my @.txt"),
            onLoader("dotted-name", "com.shop.@.txt", "com/shop/@.txt"),
            onLoader("dotted-name", "com.shop/@.min.js", "com/shop/@.min.js"),
            onClass("dotted-name", "@.txt", "com.shop/@.txt"),
            onLoader("other-folder", "@.txt", "conf/@.txt"),
            inFolder(onClass("other-folder", "/a/@.txt", "b/c/@.txt")),
            onLoader("relocated", "org/lib/@.txt", "shaded/org/lib/@.txt"),
            onLoader("relocated", "shaded/org/lib/@.txt", "org/lib/@.txt"),
            onLoader("near-name", "@.yml", "@.yaml"),
            onLoader("near-name", "@.properties", "@.properties.txt"),
            onLoader("near-name", "a/@", "a/@.sql"),
            inFolder(onLoader("near-name", "@confgi.xml", "@config.xml")),
            onLoader("near-name", "my_@.xml", "my-@.xml"),
            onLoader("folder-only-name", "./@.txt", "@.txt"),
            onLoader("folder-only-name", "a//@.txt", "a/@.txt"),
            inFolder(onLoader("leading-slash", "/./a/@.txt", "a/@.txt")),
            onLoader("folder-only-name", "a/@.txt/", "a/@.txt"),
            onClass("folder-only-name", "../@.txt", "com/@.txt"),
            onLoader("backslash", "\\\\A\\\\@.txt", "a/@.txt")
                .warns("backslash", "separated by /", "leading slash", "case-sensitive"),
            onClass("white-space", " classpath:src/main/resources/my%20@.yml", "my @.yaml"),
            bundle("@", "i18n/@.properties"),
            bundle("/@", "@.properties"),
            bundle("@.properties", "@.properties"),
            bundle("@", "com/shop/@_en.properties"),
            bundle("src.main.resources.@", "@.properties"),
            bundle("@Messages", "@messages.properties"),
            service("META-INF/service/com.shop.Greeter@"),
            service("meta-inf/services/com.shop.Greeter@"),
            service("META-INF.services/com.shop.Greeter@"),
            service("META-INF/services/com.shop.Greeter@.txt"),
            service("META-INF/services/Greeter@"),
            service("META-INF/services/com.shop.Greter@"),
            service("META-INF/services/com.old.Greeter@")));
  }
}
