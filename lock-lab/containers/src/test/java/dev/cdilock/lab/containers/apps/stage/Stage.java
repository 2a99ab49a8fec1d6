package dev.cdilock.lab.containers.apps.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/**
 * How code in a server reports to a test and is paused by it. Both go through files, which every node sees and which
 * still work while an application is being undeployed.
 */
public final class Stage {
    private static final Path DIRECTORY = Path.of(System.getProperty("lab.stage"));

    private Stage() {}

    /** Appends a line to a scene's journal. A stream, unlike a channel, works on an interrupted thread. */
    public static void note(String id, String note) {
        try (OutputStream journal =
                new FileOutputStream(DIRECTORY.resolve(id + ".log").toFile(), true)) {
            journal.write((note.replace('\n', ' ') + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Notes a point, and stays there for as long as the test pauses it, even if a stopping server interrupts. */
    public static void reach(String id, String point) {
        note(id, point);
        boolean interrupted = false;
        while (Files.exists(DIRECTORY.resolve(id + "." + point))) {
            interrupted |= Thread.interrupted();
            LockSupport.parkNanos(20_000_000);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
