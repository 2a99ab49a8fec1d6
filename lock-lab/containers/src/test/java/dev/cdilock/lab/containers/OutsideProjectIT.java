package dev.cdilock.lab.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.lab.containers.harness.Build;
import dev.cdilock.lab.containers.harness.Child;
import dev.cdilock.lab.containers.harness.Outsider;
import dev.cdilock.testkit.RedisServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The project in {@code src/test/resources/outside}, built and run in a temporary directory as a user would. */
class OutsideProjectIT {
    private static final String JAVA = Build.jdk().resolve("bin/java").toString();

    @TempDir
    Path temp;

    private Path project;

    @BeforeEach
    void copyTheProject() throws IOException {
        Path source = Build.path("lab.classes").resolve("outside");
        project = temp.resolve("shop");
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.toList()) {
                Files.copy(file, project.resolve(source.relativize(file)));
            }
        }
    }

    @Test
    void aLockedMethodRunsInWeldSeFromTheAllJar() throws Exception {
        String jars = Files.copy(Build.allJar(), project.resolve("cdi-lock.jar"))
                + File.pathSeparator
                + Build.path("lab.servers").resolve("weld-se.jar");
        String javac = Build.jdk().resolve("bin/javac").toString();

        Child.run(
                project, javac, "-parameters", "-cp", jars, "-d", "src/main/resources", "src/main/java/shop/Shop.java");

        assertThatTheShopLocks("src/main/resources" + File.pathSeparator + jars);
    }

    @Test
    @Tag("wide")
    void aMavenProjectRunsALockedMethodFromArtifactsInstalledFromAClone() throws Exception {
        String maven = Build.property("lab.maven");
        String repository = "-Dmaven.repo.local=" + privateRepository();
        Child.run(temp, "git", "clone", "--quiet", Build.path("lab.checkout").toString(), "clone");

        Child.run(
                temp.resolve("clone"),
                maven,
                "-B",
                "-q",
                repository,
                "-Dquick",
                "-Dmaven.test.skip",
                "-pl",
                "lock-impl",
                "-am",
                "install");
        Child.run(
                project,
                maven,
                "-B",
                "-q",
                repository,
                "-Dlock.version=" + Build.property("lab.version"),
                "-Dweld.version=" + Build.property("lab.weld-version"),
                "compile",
                "dependency:copy-dependencies");

        assertThatTheShopLocks("target/classes" + File.pathSeparator + "target/dependency/*");
    }

    private void assertThatTheShopLocks(String classPath) throws Exception {
        try (RedisServer redis = RedisServer.start();
                Outsider outsider = new Outsider(redis);
                HeldLease ignored = outsider.hold("dish:2")) {
            String output = Child.run(
                    project,
                    JAVA,
                    "-XX:TieredStopAtLevel=1",
                    "-Dredis.port=" + redis.port(),
                    "-cp",
                    classPath,
                    "shop.Shop");

            assertThat(output)
                    .contains("dish 1 ordered under a lease: true", "dish:2 is busy")
                    .doesNotContain("WARNING", "NoClassDefFoundError");
            outsider.awaitReleased("dish:1");
        }
    }

    /** Links to the user's repository for all but this project's own group, so that nothing is installed there. */
    private Path privateRepository() throws IOException {
        Path repository = Files.createDirectory(temp.resolve("repository"));
        try (Stream<Path> groups = Files.list(Build.path("lab.repository"))) {
            for (Path group : groups.filter(group -> !group.endsWith("dev")).toList()) {
                Files.createSymbolicLink(repository.resolve(group.getFileName()), group);
            }
        }
        return repository;
    }
}
