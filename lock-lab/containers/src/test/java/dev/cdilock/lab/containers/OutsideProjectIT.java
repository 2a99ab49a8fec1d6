package dev.cdilock.lab.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.lab.containers.harness.Aside;
import dev.cdilock.lab.containers.harness.Build;
import dev.cdilock.lab.containers.harness.Guide;
import dev.cdilock.lab.containers.harness.Outsider;
import dev.cdilock.lab.containers.harness.Patience;
import dev.cdilock.lab.containers.harness.PrivateRepository;
import dev.cdilock.lab.containers.harness.QuarkusProject;
import dev.cdilock.lab.support.ChildProcess;
import dev.cdilock.lab.support.Java;
import dev.cdilock.lab.support.Program;
import dev.cdilock.testkit.RedisServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The projects in {@code src/test/resources}, built and run in a temporary directory as a user would. */
@Aside
@Tag("wide")
class OutsideProjectIT {
    @TempDir
    Path temp;

    @Test
    void aLockedMethodRunsInWeldSeFromTheAllJar() throws Exception {
        Path project = copy("outside");
        String jars = Files.copy(Build.allJar(), project.resolve("cdi-lock.jar"))
                + File.pathSeparator
                + Build.path("lab.servers").resolve("weld-se.jar");
        String javac = Java.HOME.resolve("bin/javac").toString();

        Program.outputOf(
                project, javac, "-parameters", "-cp", jars, "-d", "src/main/resources", "src/main/java/shop/Shop.java");

        assertThatTheShopLocks(project, "-cp", "src/main/resources" + File.pathSeparator + jars, "shop.Shop");
    }

    @Test
    void aMavenProjectRunsALockedMethodFromArtifactsInstalledFromAClone() throws Exception {
        Path project = copy("outside");
        String repository = installFromAClone("lock-impl");

        maven(
                project,
                repository,
                "-Dweld.version=" + Build.property("lab.weld-version"),
                "compile",
                "dependency:copy-dependencies");

        assertThatTheShopLocks(
                project, "-cp", "target/classes" + File.pathSeparator + "target/dependency/*", "shop.Shop");
    }

    @Test
    void aQuarkusProjectNeedsOneDependencyAndFindsRedisInQuarkussSetting() throws Exception {
        Path project = copy("outside-quarkus");
        String repository = installFromAClone("lock-quarkus-deployment");
        List<String> arguments = new ArrayList<>(QuarkusProject.CONFINED);
        arguments.addAll(
                List.of("-Dquarkus.version=" + Build.property("lab.quarkus-version"), "compile", "quarkus:build"));

        maven(project, repository, arguments.toArray(String[]::new));

        List<String> start = new ArrayList<>(QuarkusProject.CONFINED);
        start.addAll(List.of(
                "-Dquarkus.redis.hosts=redis://127.0.0.1:${redis.port}", "-jar", "target/quarkus-app/quarkus-run.jar"));
        assertThatTheShopLocks(project, start.toArray(String[]::new));
    }

    @Test
    void theGuideGivesTheResultThatItPromises() throws Exception {
        Path project = temp.resolve("guide");
        try (Guide guide = new Guide(project, installFromAClone("lock-impl"))) {
            guide.writeFiles();

            assertThat(warningsIn(guide.run(0))).singleElement().asString().contains("\"concert:1\" was lost");
            assertThat(project.resolve("target/surefire-reports/shop.BoxOfficeTest.txt"))
                    .content()
                    .contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0");
            List<ChildProcess> nodes = guide.start(1).subList(2, 4);
            for (ChildProcess node : nodes) {
                Patience.await("a node is ready")
                        .atMost(Duration.ofMinutes(3))
                        .until(() -> node.output().contains("ready in"));
            }

            assertThat(guide.run(2)).isEqualToIgnoringWhitespace(guide.promisedResult());
            for (ChildProcess node : nodes) {
                assertThat(warningsIn(node.output())).noneMatch(line -> line.contains("cdilock"));
            }
        }
    }

    /** Leaves out what the JVM says of Maven's own libraries. */
    private static List<String> warningsIn(String output) {
        return output.lines()
                .filter(line -> line.matches(".*(WARNING|SEVERE).*") && !line.matches(".*(Unsafe|maven|native).*"))
                .toList();
    }

    private Path copy(String name) throws IOException {
        Path source = Build.path("lab.classes").resolve(name);
        Path project = temp.resolve("shop");
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.toList()) {
                Files.copy(file, project.resolve(source.relativize(file)));
            }
        }
        return project;
    }

    /** Returns the option that names the repository. */
    private String installFromAClone(String module) throws Exception {
        String repository = new PrivateRepository(temp.resolve("repository")).option();
        Program.outputOf(
                temp, "git", "clone", "--quiet", Build.path("lab.checkout").toString(), "clone");
        maven(temp.resolve("clone"), repository, "-Dquick", "-Dmaven.test.skip", "-pl", module, "-am", "install");
        return repository;
    }

    private static void maven(Path project, String repository, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Build.property("lab.maven"),
                "-B",
                "-q",
                repository,
                "-Dlock.version=" + Build.property("lab.version")));
        command.addAll(List.of(arguments));
        Program.outputOf(project, command.toArray(String[]::new));
    }

    private static void assertThatTheShopLocks(Path project, String... arguments) throws Exception {
        try (RedisServer redis = RedisServer.start();
                Outsider outsider = new Outsider(redis);
                HeldLease ignored = outsider.hold("dish:2")) {
            ProcessBuilder java =
                    Java.quick().options("-Dredis.port=" + redis.port()).command(List.of(arguments));

            String output = Program.outputOf(java.directory(project.toFile()));

            assertThat(output)
                    .contains("dish 1 ordered under a lease: true", "dish:2 is busy")
                    .doesNotContain("WARNING", "NoClassDefFoundError");
            outsider.awaitReleased("dish:1");
        }
    }
}
