package dev.cdilock.lab.containers.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Releases the checkout's last commit from a fresh clone, into a folder that is then a Maven repository. */
public final class Releases {
    private static Path unsigned;

    private Releases() {}

    /** The whole project, by the command in {@code CONTRIBUTING.md}. It is built once for all tests. */
    public static synchronized Path unsigned() throws IOException {
        if (unsigned == null) {
            unsigned = deploy(List.of("-DskipTests", "-Dgpg.skip"));
        }
        return unsigned;
    }

    /** Only the published modules, signed, and built in another folder, time zone and language. */
    public static Path signedElsewhere(Path gpgHome) throws IOException {
        return deploy(
                List.of(
                        "-Dmaven.test.skip",
                        "-pl",
                        "lock-cli,lock-quarkus-deployment",
                        "-am",
                        "-Dgpg.homedir=" + gpgHome),
                "-Duser.timezone=Pacific/Honolulu",
                "-Duser.language=de");
    }

    private static Path deploy(List<String> options, String... jvmOptions) throws IOException {
        Path folder = Files.createTempDirectory(Files.createDirectories(Build.path("lab.runs")), "release-");
        Path published = folder.resolve("published");
        List<String> arguments = new ArrayList<>(List.of(
                "-Prelease",
                "deploy",
                "-DaltDeploymentRepository=folder::" + published.toUri(),
                "-Dquick",
                "-Dmaven.install.skip"));
        arguments.addAll(options);
        new PrivateRepository(folder.resolve("repository"))
                .maven(Build.cloneTo(folder.resolve("clone")), arguments, jvmOptions);
        return published;
    }
}
