package dev.cdilock.lab.release.names;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;

/** A kind of name that users depend on and that no compiler checks. Each is a sorted file with a name on each line. */
public enum NameList {
    SETTINGS,
    LOCK_NAMES,
    METRICS,
    SPANS,
    HEALTH,
    JMX,
    SAMPLE_ROUTES,
    SAMPLE_FLAGS,
    ACL;

    private static final Path PINNED = Path.of("src/test/resources/pinned");

    /** Returns the names of the last release. */
    public List<String> pinned() throws IOException {
        return readFrom(PINNED);
    }

    List<String> readFrom(Path folder) throws IOException {
        return Files.readAllLines(fileIn(folder));
    }

    void writeTo(Path folder, Collection<String> names) throws IOException {
        Files.write(fileIn(folder), new TreeSet<>(names));
    }

    private Path fileIn(Path folder) {
        return folder.resolve(name().toLowerCase(Locale.ROOT).replace('_', '-') + ".txt");
    }
}
