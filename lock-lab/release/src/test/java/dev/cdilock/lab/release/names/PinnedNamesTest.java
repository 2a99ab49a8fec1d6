package dev.cdilock.lab.release.names;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.release.Build;
import dev.cdilock.lab.release.Release;
import dev.cdilock.lab.support.Java;
import dev.cdilock.lab.support.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the pinned lists between the release, which has exactly those names, and the code, which may have more. */
@Tag("wide")
class PinnedNamesTest {
    private static final Map<Path, Program> SURVEYS = new HashMap<>();

    @ParameterizedTest
    @EnumSource
    void everyPinnedNameIsStillThere(NameList list) throws IOException {
        assertThat(list.readFrom(survey(Build.current(), "current")))
                .as("%s: users of the release depend on these. Keep the old name beside a new one.", list)
                .containsAll(list.pinned());
    }

    @ParameterizedTest
    @EnumSource
    void thePinnedNamesAreThoseOfTheRelease(NameList list) throws IOException {
        Path released = survey(Release.build(), "released");

        assertThat(list.pinned())
                .as("%s: after moving to another release, copy %s to src/test/resources/pinned.", list, released)
                .isNotEmpty()
                .isEqualTo(list.readFrom(released));
    }

    private static Path survey(Build build, String label) throws IOException {
        Path folder = Files.createDirectories(Path.of("target/names", label));
        Program survey = SURVEYS.computeIfAbsent(
                folder,
                out -> Program.run(Java.quick()
                        .classPath(build.classPath())
                        .main(Survey.class, build.root().toString(), out.toString())));
        assertThat(survey.exitCode()).as(survey.output()).isZero();
        return folder;
    }
}
