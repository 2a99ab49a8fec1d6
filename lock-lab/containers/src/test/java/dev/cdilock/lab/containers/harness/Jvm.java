package dev.cdilock.lab.containers.harness;

import dev.cdilock.lab.support.Program;
import java.nio.file.Path;
import java.util.List;

/** Looks into a running JVM with its JDK's {@code jcmd}. */
public record Jvm(Path jdk, long pid) {
    public List<String> libraryThreads() {
        return jcmd("Thread.print")
                .lines()
                .filter(line -> line.startsWith("\"cdilock-"))
                .toList();
    }

    /** Counts the class loaders that have loaded a class of this name and survive a full collection. */
    public long timesLoaded(Class<?> type) {
        jcmd("GC.run");
        return jcmd("VM.class_hierarchy")
                .lines()
                .filter(line -> line.contains("-" + type.getName() + "/"))
                .count();
    }

    private String jcmd(String command) {
        return Program.outputOf(jdk, jdk.resolve("bin/jcmd").toString(), "" + pid, command);
    }
}
