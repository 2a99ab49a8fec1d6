package dev.cdilock.lab.support;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes this JVM's class path apart, to make another's. */
public final class ClassPath {
    public static final String CURRENT = System.getProperty("java.class.path");

    private ClassPath() {}

    public static List<Path> entries() {
        return Stream.of(CURRENT.split(File.pathSeparator)).map(Path::of).toList();
    }

    /** Returns the entries whose file name matches. */
    public static List<Path> matching(Pattern name) {
        return entries().stream()
                .filter(entry -> name.matcher(entry.getFileName().toString()).matches())
                .toList();
    }

    /** Returns the class path with some entries taken out, and others put first. */
    public static List<Path> replacing(List<Path> out, List<Path> in) {
        return Stream.concat(in.stream(), entries().stream().filter(entry -> !out.contains(entry.toAbsolutePath())))
                .toList();
    }

    /** Returns the jar or class folder that a class came from. */
    public static Path locationOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** Puts one class into a class folder, without its neighbours. */
    public static void copy(Class<?> type, Path folder) throws IOException {
        String file = type.getName().replace('.', '/') + ".class";
        Files.createDirectories(folder.resolve(file).getParent());
        try (InputStream bytes = type.getClassLoader().getResourceAsStream(file)) {
            Files.copy(bytes, folder.resolve(file));
        }
    }

    static String join(List<Path> entries) {
        return entries.stream().map(Path::toString).collect(joining(File.pathSeparator));
    }
}
