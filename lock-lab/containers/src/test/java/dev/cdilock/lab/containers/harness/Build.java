package dev.cdilock.lab.containers.harness;

import dev.cdilock.lab.support.Program;
import java.nio.file.Path;

/** What the build tells the tests, as system properties that are set in this module's pom. */
public final class Build {
    private Build() {}

    public static String property(String name) {
        String value = System.getProperty(name);
        if (value == null) {
            throw new IllegalStateException(name + " is not set: run these tests with mvn verify");
        }
        return value;
    }

    public static Path path(String name) {
        return Path.of(property(name)).toAbsolutePath().normalize();
    }

    /** Clones the checkout's last commit, and returns the new folder. */
    public static Path cloneTo(Path folder) {
        Program.outputOf(
                folder.getParent(),
                "git",
                "clone",
                "--quiet",
                path("lab.checkout").toString(),
                folder.toString());
        return folder;
    }

    public static Path allJar() {
        return path("lab.all-jar");
    }
}
