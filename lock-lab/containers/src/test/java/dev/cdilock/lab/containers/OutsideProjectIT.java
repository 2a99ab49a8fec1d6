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
import dev.cdilock.lab.containers.harness.Releases;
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
    void aMavenProjectRunsALockedMethodFromTheRelease() throws Exception {
        Path project = copy("outside");

        maven(
                project,
                List.of("-Dweld.version=" + Build.property("lab.weld-version")),
                "compile",
                "dependency:copy-dependencies");

        assertThatTheShopLocks(
                project, "-cp", "target/classes" + File.pathSeparator + "target/dependency/*", "shop.Shop");
    }

    @Test
    void aQuarkusProjectIsTestedOnTheKitsRedisAndRunsOnTheOneInQuarkussSetting() throws Exception {
        Path project = copy("outside-quarkus");
        List<String> options = new ArrayList<>(QuarkusProject.CONFINED);
        options.add("-Dquarkus.version=" + Build.property("lab.quarkus-version"));

        try (RedisServer configured = RedisServer.start("--requirepass", "secret")) {
            options.addAll(List.of(
                    "-Dquarkus.redis.hosts=redis://127.0.0.1:" + configured.port(), "-Dcdilock.redis.password=secret"));
            maven(project, options, "test", "quarkus:build");

            assertThat(configured.command("DBSIZE"))
                    .as("keys in the configured Redis")
                    .isEqualTo(0L);
        }
        assertThat(project.resolve("target/surefire-reports/shop.ShopTest.txt"))
                .content()
                .contains("Tests run: 4, Failures: 0, Errors: 0, Skipped: 0");
        assertThat(project.resolve("target/surefire-reports/shop.OtherShopTest.txt"))
                .content()
                .contains("Tests run: 2, Failures: 0, Errors: 0, Skipped: 0");

        List<String> start = new ArrayList<>(QuarkusProject.CONFINED);
        start.addAll(List.of(
                "-Dquarkus.redis.hosts=redis://127.0.0.1:${redis.port}", "-jar", "target/quarkus-app/quarkus-run.jar"));
        assertThatTheShopLocks(project, start.toArray(String[]::new));
    }

    @Test
    void theGuideGivesTheResultThatItPromises() throws Exception {
        Path project = temp.resolve("guide");
        try (Guide guide = new Guide(project, installAsTheReadmeSays())) {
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
    private String installAsTheReadmeSays() throws Exception {
        PrivateRepository repository = new PrivateRepository(temp.resolve("repository"));
        repository.maven(
                Build.cloneTo(temp.resolve("clone")),
                List.of("install", "-Dquick", "-Dmaven.test.skip", "-pl", "lock-testkit", "-am"));
        return repository.option();
    }

    /** The project's local repository starts with nothing of the library, so all of that comes from the release. */
    private void maven(Path project, List<String> options, String... goals) throws Exception {
        List<String> arguments = new ArrayList<>(options);
        arguments.add("-Dlock.version=" + Build.property("lab.version"));
        arguments.add("-Dlock.repository=" + Releases.unsigned().toUri());
        arguments.addAll(List.of(goals));
        new PrivateRepository(temp.resolve("repository")).maven(project, arguments);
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
