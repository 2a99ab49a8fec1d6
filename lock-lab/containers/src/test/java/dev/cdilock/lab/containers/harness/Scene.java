package dev.cdilock.lab.containers.harness;

import dev.cdilock.lab.containers.apps.stage.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The test's side of the {@link Stage}: it pauses the calls that carry its id, and reads what they noted. */
public final class Scene implements AutoCloseable {
    private final Path stage;
    private final String id;
    private final List<String> paused = new ArrayList<>();

    Scene(Path stage, String id) {
        this.stage = stage;
        this.id = id;
    }

    public String id() {
        return id;
    }

    public void pauseAt(String point) throws IOException {
        Files.createFile(stage.resolve(id + "." + point));
        paused.add(point);
    }

    public void resume(String point) throws IOException {
        Files.deleteIfExists(stage.resolve(id + "." + point));
    }

    /** Waits for a note that starts with the given text, and returns all of it. */
    public String await(String start) throws IOException {
        Patience.await("a note '" + start + "' in " + journal())
                .until(() -> !notes(start).isEmpty());
        return notes(start).get(0);
    }

    /** As {@link #await(String)}, for a note that the call makes before it ends. */
    public String await(String start, CompletableFuture<Reply> call) throws IOException {
        Patience.await("a note '" + start + "' in " + journal())
                .until(() -> call.isDone() || !notes(start).isEmpty());
        if (notes(start).isEmpty()) {
            throw new AssertionError("The call ended before '" + start + "': " + call.join());
        }
        return notes(start).get(0);
    }

    /** The notes so far that start with the given text. */
    public List<String> notes(String start) throws IOException {
        if (!Files.exists(journal())) {
            return List.of();
        }
        return Files.readAllLines(journal()).stream()
                .filter(note -> note.startsWith(start))
                .toList();
    }

    private Path journal() {
        return stage.resolve(id + ".log");
    }

    @Override
    public void close() throws IOException {
        for (String point : paused) {
            resume(point);
        }
    }
}
