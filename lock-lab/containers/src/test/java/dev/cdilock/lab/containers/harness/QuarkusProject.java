package dev.cdilock.lab.containers.harness;

import dev.cdilock.lab.support.ChildProcess;
import dev.cdilock.lab.support.Java;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A Maven project of a Quarkus application, whose classes are those of an {@link Archive}. */
public final class QuarkusProject {
    /** Quarkus otherwise listens on every interface, starts containers and reports its builds. */
    public static final List<String> CONFINED = List.of(
            "-Dquarkus.http.host=127.0.0.1",
            "-Dquarkus.devservices.enabled=false",
            "-Dquarkus.analytics.disabled=true");

    static final String STARTED = "Installed features";

    private static final String POM = """
            <project xmlns="http://maven.apache.org/POM/4.0.0">
              <modelVersion>4.0.0</modelVersion>
              <groupId>lab</groupId>
              <artifactId>app</artifactId>
              <version>1</version>
              <dependencyManagement><dependencies><dependency>
                <groupId>io.quarkus</groupId><artifactId>quarkus-bom</artifactId><version>%1$s</version>
                <type>pom</type><scope>import</scope>
              </dependency></dependencies></dependencyManagement>
              <dependencies>%2$s</dependencies>
              <build><plugins>
                <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
                <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.1</version></plugin>
                <plugin>
                  <groupId>io.quarkus</groupId><artifactId>quarkus-maven-plugin</artifactId><version>%1$s</version>
                  <executions><execution><goals><goal>build</goal></goals></execution></executions>
                </plugin>
              </plugins></build>
            </project>""";

    private final Path directory;
    private final PrivateRepository repository;

    /** @param dependencies each a Quarkus extension's name, a module's name, or {@code group:artifact:version} */
    QuarkusProject(
            Path directory, PrivateRepository repository, Map<String, byte[]> classPath, List<String> dependencies)
            throws IOException {
        this.directory = directory;
        this.repository = repository;
        for (Map.Entry<String, byte[]> entry : classPath.entrySet()) {
            Path file = directory.resolve("target/classes").resolve(entry.getKey());
            Files.createDirectories(file.getParent());
            Files.write(file, entry.getValue());
        }
        String xml = dependencies.stream().map(QuarkusProject::dependency).collect(Collectors.joining());
        Files.writeString(directory.resolve("pom.xml"), POM.formatted(Build.property("lab.quarkus-version"), xml));
    }

    public Path directory() {
        return directory;
    }

    /** Starts Maven, whose log is {@code maven.log}. */
    public ChildProcess maven(String... arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(Build.property("lab.quarkus-maven"), "-B", "-ntp", repository.option()));
        command.addAll(CONFINED);
        command.addAll(List.of(arguments));
        ProcessBuilder maven = new ProcessBuilder(command).directory(directory.toFile());
        maven.environment().put("MAVEN_OPTS", String.join(" ", Java.QUICK_START));
        return new ChildProcess(maven, directory.resolve("maven.log"));
    }

    /** Returns once the built application serves. Its log is {@code console.log}. */
    public ChildProcess start(List<String> options) throws IOException {
        ProcessBuilder java =
                Java.quick().options(CONFINED).options(options).command(List.of("-jar", jar().toString()));
        ChildProcess app = new ChildProcess(java.directory(directory.toFile()), directory.resolve("console.log"));
        if (!app.prints(STARTED)) {
            throw new AssertionError("Quarkus did not start:\n" + app.output());
        }
        return app;
    }

    Path jar() {
        return directory.resolve("target/quarkus-app/quarkus-run.jar");
    }

    private static String dependency(String name) {
        String coordinates = name.startsWith("lock-")
                ? "dev.cdilock:" + name + ":" + Build.property("lab.version")
                : name.contains(":")
                        ? name
                        : "io.quarkus:quarkus-" + name + ":" + Build.property("lab.quarkus-version");
        return "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>"
                .formatted((Object[]) coordinates.split(":", -1));
    }
}
