package dev.cdilock.internal.planted;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** A copy of one source file with a bug in it. The product itself has no switch for any bug. */
public final class PatchedCopy {
    private final String file;
    private String text;

    /** Takes a {@code .java} or {@code .lua} file by its path on the class path. */
    public PatchedCopy(Path sourceFolder, String file) throws IOException {
        this.file = file;
        text = Files.readString(sourceFolder.resolve(file));
    }

    public PatchedCopy replace(String sound, String faulty) {
        int at = text.indexOf(sound);
        if (at < 0 || at != text.lastIndexOf(sound)) {
            throw new AssertionError("Cannot plant the bug: " + file
                    + " must contain this exactly once, or the patch must follow it: " + sound);
        }
        text = text.replace(sound, faulty);
        return this;
    }

    /** Returns the folder, which can then go to the front of a class path. */
    public Path writeTo(Path folder) throws IOException {
        String classPath = System.getProperty("java.class.path");
        Path copy = folder.resolve(file);
        Files.createDirectories(copy.getParent());
        Files.writeString(copy, text);
        if (file.endsWith(".java")) {
            ByteArrayOutputStream errors = new ByteArrayOutputStream();
            int status = ToolProvider.getSystemJavaCompiler()
                    .run(null, null, errors, "-proc:none", "-cp", classPath, "-d", folder.toString(), copy.toString());
            assertThat(status)
                    .as("javac's status: %s", errors.toString(StandardCharsets.UTF_8))
                    .isZero();
        }
        return folder;
    }
}
