<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.restrace</groupId>
    <artifactId>restrace-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>restrace-it</artifactId>
  <name>restrace-it</name>
  <description>Runs the packaged jar in forked JVMs, against real programs and servers.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- Homes of further JDKs to test on, separated by commas. The current JDK is always used. -->
    <restrace.jdks/>
    <!-- Tests tagged "ci" need more than a JDK and Maven, or more time than a plain build has. -->
    <it.excludedGroups>ci,long</it.excludedGroups>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.restrace</groupId>
      <artifactId>restrace</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.restrace</groupId>
      <artifactId>restrace-demo</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.23.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <!-- The programs that tests fork, which must run on Java 8. -->
            <id>programs</id>
            <phase>test-compile</phase>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <testRelease>8</testRelease>
              <compileSourceRoots>
                <root>${project.basedir}/src/test/programs</root>
              </compileSourceRoots>
              <outputDirectory>${project.build.directory}/programs</outputDirectory>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-Xlint:-options</arg>
                <arg>${test.plugin}</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <excludedGroups>${it.excludedGroups}</excludedGroups>
          <classesDirectory>${project.build.outputDirectory}</classesDirectory>
          <trimStackTrace>false</trimStackTrace>
          <systemPropertyVariables>
            <restrace.root>${project.parent.basedir}</restrace.root>
            <restrace.jdks>${restrace.jdks}</restrace.jdks>
            <maven.home>${maven.home}</maven.home>
            <maven.repo.local>${settings.localRepository}</maven.repo.local>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>ci</id>
      <properties>
        <it.excludedGroups>long</it.excludedGroups>
      </properties>
    </profile>
    <profile>
      <id>long</id>
      <properties>
        <it.excludedGroups/>
      </properties>
    </profile>
  </profiles>
</project>
