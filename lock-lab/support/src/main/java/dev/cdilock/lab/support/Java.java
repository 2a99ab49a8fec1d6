package dev.cdilock.lab.support;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Puts together the command of a child JVM. Unless told otherwise, it has this JVM's JDK and class path. */
public final class Java {
    public static final Path HOME = Path.of(System.getProperty("java.home"));

    /** A JVM that lives for seconds gains nothing from the optimizing compiler, which would take a core. */
    public static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private final List<String> options = new ArrayList<>();
    private Path home = HOME;
    private String classPath = ClassPath.CURRENT;

    private Java() {}

    public static Java quick() {
        return plain().options(QUICK_START);
    }

    public static Java plain() {
        return new Java();
    }

    public Java from(Path jdk) {
        home = jdk;
        return this;
    }

    public Java options(String... more) {
        return options(List.of(more));
    }

    public Java options(List<String> more) {
        options.addAll(more);
        return this;
    }

    public Java classPath(List<Path> entries) {
        return classPath(ClassPath.join(entries));
    }

    public Java classPath(String entries) {
        classPath = entries;
        return this;
    }

    public ProcessBuilder main(Class<?> main, String... arguments) {
        return main(main.getName(), arguments);
    }

    public ProcessBuilder main(String mainClass, String... arguments) {
        ProcessBuilder java = command(List.of("-cp", classPath, mainClass));
        java.command().addAll(List.of(arguments));
        return java;
    }

    /** For arguments that say themselves what to run, as {@code -jar} does. */
    public ProcessBuilder command(List<String> arguments) {
        ProcessBuilder java = new ProcessBuilder(home.resolve("bin/java").toString());
        java.command().addAll(options);
        java.command().addAll(arguments);
        return java;
    }
}
