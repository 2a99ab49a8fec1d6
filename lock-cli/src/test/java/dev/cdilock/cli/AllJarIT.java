package dev.cdilock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.support.Java;
import dev.cdilock.lab.support.Program;
import dev.cdilock.testkit.RedisServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Tag("wide")
@Timeout(120)
class AllJarIT {
    private static final String JAR = System.getProperty("all.jar");

    private final RedisServer redis = RedisServer.start();

    @AfterEach
    void stop() {
        redis.close();
    }

    private ProcessBuilder cli(String... args) {
        ProcessBuilder command = Java.quick()
                .command(Stream.concat(Stream.of("-jar", JAR), Stream.of(args)).toList());
        command.environment().keySet().removeIf(variable -> variable.startsWith("CDILOCK_"));
        command.environment().put("CDILOCK_REDIS_URL", redis.uri().toString());
        return command;
    }

    @Test
    void itKnowsItsVersionAndTheManualNamesThatJar() throws IOException {
        assertThat(Program.outputOf(cli("--version")))
                .isEqualToIgnoringNewLines("lock-cli " + System.getProperty("project.version"));
        assertThat(Files.readString(Path.of("../docs/cli.md"))).contains(new File(JAR).getName());
    }

    @Test
    void itHasItsModuleNameAndItsLibrariesLicences() throws IOException {
        try (JarFile jar = new JarFile(JAR)) {
            assertThat(jar.getManifest().getMainAttributes().getValue("Automatic-Module-Name"))
                    .isEqualTo("dev.cdilock.cli");
            assertThat(List.of("LICENSE", "NOTICE.txt", "LICENSE-asm.txt", "THIRD-PARTY.txt"))
                    .allMatch(name -> jar.getEntry("META-INF/" + name) != null);
        }
    }

    @Test
    void itListsAHundredThousandLocksInASmallHeap() {
        Stored.holdMany(redis, 100_000);
        ProcessBuilder list = cli("list");
        list.command().add(1, "-Xmx128m");

        assertThat(Program.outputOf(list).lines().count()).isEqualTo(100_001);
    }

    @Test
    void aClosedPipeEndsItQuietly() throws Exception {
        Process watch =
                cli("watch", "--interval", "100ms").redirectErrorStream(false).start();
        try {
            assertThat(watch.getInputStream().read()).isPositive();
            watch.getInputStream().close();

            assertThat(watch.waitFor()).isEqualTo(141);
            assertThat(watch.getErrorStream()).isEmpty();
        } finally {
            watch.destroy();
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskDoesNot() throws Exception {
        Process list = cli("list", "--json")
                .redirectErrorStream(false)
                .redirectOutput(new File("/dev/full"))
                .start();

        assertThat(new String(list.getErrorStream().readAllBytes(), UTF_8)).contains("could not be written");
        assertThat(list.waitFor()).isEqualTo(3);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void inAnAsciiLocaleANameIsEscapedAndNothingElseIsPrinted() {
        Stored.hold(redis, "crème");
        ProcessBuilder show = cli("show", "cr\\x{e8}me");
        show.environment().put("LC_ALL", "C");

        assertThat(Program.outputOf(show)).startsWith("Name     cr\\x{e8}me").hasLineCount(10);
    }

    @Test
    void withNoTerminalItDoesNotRelease() {
        Stored.hold(redis, "dish:7");

        assertThat(Program.run(cli("release", "dish:7", "--token", Stored.TOKEN))
                        .exitCode())
                .isEqualTo(2);
        assertThat(redis.command("DBSIZE")).isEqualTo(1L);
    }
}
