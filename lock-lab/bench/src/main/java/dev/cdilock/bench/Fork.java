package dev.cdilock.bench;

import dev.cdilock.lab.support.ClassPath;
import dev.cdilock.lab.support.Java;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs jobs in fresh JVMs. The job goes there, and its result comes back, through one temporary file. */
public final class Fork {
    /** The same fixed heap for every subject, so that none is measured while its heap grows or is paged in. */
    static final List<String> COMMON_OPTIONS =
            List.of("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");

    private final List<String> jvmOptions;
    private final Path release;
    private final List<Path> classPath;

    /** @param release the folder of the {@link Release} */
    Fork(List<String> extraJvmOptions, Path release) {
        this(Stream.concat(COMMON_OPTIONS.stream(), extraJvmOptions.stream()).toList(), release, ClassPath.entries());
    }

    private Fork(List<String> jvmOptions, Path release, List<Path> classPath) {
        this.jvmOptions = jvmOptions;
        this.release = release;
        this.classPath = classPath;
    }

    /** Returns a fork whose JVMs have this subject's code. */
    Fork of(Subject subject) {
        return new Fork(
                jvmOptions,
                release,
                subject == Subject.RELEASED ? Release.inPlaceOfTheCurrentCode(release) : ClassPath.entries());
    }

    List<String> jvmOptions() {
        return jvmOptions;
    }

    @SuppressWarnings("unchecked") // The child wrote what job.run() returned.
    <R> R run(Job<R> job) throws IOException, InterruptedException, ClassNotFoundException {
        Path file = Files.createTempFile("cdilock-bench", ".ser");
        try {
            write(file, job);
            Process child = java(jvmOptions, classPath, Fork.class, file.toString())
                    .redirectOutput(Redirect.INHERIT)
                    .start();
            if (child.waitFor() != 0) {
                throw new IllegalStateException("Failed with exit code " + child.exitValue() + ": " + job);
            }
            return (R) read(file);
        } finally {
            Files.delete(file);
        }
    }

    static ProcessBuilder java(List<String> jvmOptions, Class<?> main, String... arguments) {
        return java(jvmOptions, ClassPath.entries(), main, arguments);
    }

    private static ProcessBuilder java(
            List<String> jvmOptions, List<Path> classPath, Class<?> main, String... arguments) {
        return Java.plain()
                .options(jvmOptions)
                .classPath(classPath)
                .main(main, arguments)
                .redirectError(Redirect.INHERIT);
    }

    /** Ends this JVM when its parent ends, which closes its standard input. */
    static void endWithParent() {
        Thread watcher = new Thread(() -> {
            try {
                System.in.transferTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                System.err.println("Lost the parent: " + e);
            }
            System.exit(1);
        });
        watcher.setDaemon(true);
        watcher.start();
    }

    public static void main(String[] arguments) throws Exception {
        // The exits do not wait for threads that a subject leaves running.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            thread.getThreadGroup().uncaughtException(thread, failure);
            System.exit(1);
        });
        endWithParent();
        Path file = Path.of(arguments[0]);
        write(file, ((Job<?>) read(file)).run());
        System.exit(0);
    }

    private static void write(Path file, Object value) throws IOException {
        try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
            out.writeObject(value);
        }
    }

    private static Object read(Path file) throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(file))) {
            return in.readObject();
        }
    }
}
