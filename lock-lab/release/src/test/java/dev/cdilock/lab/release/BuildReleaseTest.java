package dev.cdilock.lab.release;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.support.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The script, in a folder that has no history. */
class BuildReleaseTest {
    @TempDir
    Path download;

    private String script;

    @BeforeEach
    void copyTheScript() throws IOException {
        Path original = Build.current().root().resolve("build-release");
        script = Files.copy(original, download.resolve("build-release"), COPY_ATTRIBUTES)
                .toString();
    }

    @Test
    void withoutTheHistoryItSaysHowToGetIt() {
        ProcessBuilder command = new ProcessBuilder(script);
        command.environment().put("GIT_DIR", download.resolve(".git").toString());

        Program run = Program.run(command);

        assertThat(run.exitCode()).isEqualTo(Release.NOT_THERE);
        assertThat(run.output()).contains("git fetch --unshallow");
    }

    @Test
    void aBuildOfAnotherCommitDoesNotCount() throws IOException {
        Files.writeString(
                Files.createDirectories(download.resolve("target/release")).resolve("commit"), "0".repeat(40));

        assertThat(Program.run(new ProcessBuilder(script, "--check")).exitCode())
                .isEqualTo(Release.NOT_THERE);
    }
}
