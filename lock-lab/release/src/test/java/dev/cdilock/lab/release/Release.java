package dev.cdilock.lab.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.cdilock.lab.support.Program;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The last release, as {@code ./build-release} leaves it. A test that asks for it is skipped if it cannot be had. */
public final class Release {
    static final int NOT_THERE = 3;

    private static Program script;

    private Release() {}

    public static Build build() {
        Path folder = folder();
        return new Build(
                folder.resolve("source"),
                Stream.of("lock-api.jar", "lock-impl.jar", "lock-testkit.jar")
                        .map(folder::resolve)
                        .toList());
    }

    public static Path allJar() {
        return folder().resolve("lock-impl-all.jar");
    }

    private static synchronized Path folder() {
        Path root = Build.current().root();
        if (script == null) {
            ProcessBuilder command =
                    new ProcessBuilder(root.resolve("build-release").toString());
            if (System.getProperty("quick") != null) {
                command.command().add("--check");
            }
            script = Program.run(command);
            if (script.exitCode() == NOT_THERE) {
                System.err.println("SKIPPED: the checks against the last release.\n" + script.output());
            }
        }
        assumeFalse(script.exitCode() == NOT_THERE, script.output());
        assertThat(script.exitCode()).as(script.output()).isZero();
        return root.resolve("target/release");
    }
}
