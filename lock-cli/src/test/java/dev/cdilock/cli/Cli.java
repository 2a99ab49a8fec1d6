package dev.cdilock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Runs the command line in this JVM. */
final class Cli {
    private final Map<String, String> environment = new HashMap<>();
    private Charset charset = UTF_8;
    private InputStream in = InputStream.nullInputStream();
    private boolean isInteractive;
    private Predicate<String> readsOn = output -> true;

    record Result(int exit, String out, String err) {
        JsonElement json() {
            return JsonParser.parseString(out);
        }

        /** The first column of the table. */
        List<String> names() {
            assertThat(exit).as(err).isZero();
            return out.lines().skip(1).map(row -> row.split(" {2}", -1)[0]).toList();
        }

        /** The one line that is all of the output. */
        String complaint(int expectedExit) {
            assertThat(out).isEmpty();
            assertThat(err).hasLineCount(1).startsWith("lock-cli: ");
            assertThat(exit).as(err).isEqualTo(expectedExit);
            return err;
        }
    }

    static Cli at(Object url) {
        return new Cli().with("CDILOCK_REDIS_URL", url.toString());
    }

    Cli with(String variable, String value) {
        environment.put(variable, value);
        return this;
    }

    Cli in(Charset locale) {
        charset = locale;
        return this;
    }

    Cli piping(String input) {
        in = new ByteArrayInputStream(input.getBytes(UTF_8));
        return this;
    }

    Cli typing(String answer) {
        isInteractive = true;
        return piping(answer);
    }

    /** Says yes, once the question is asked and {@code meanwhile} has run. */
    Cli hesitating(Runnable meanwhile) {
        isInteractive = true;
        in = new ByteArrayInputStream("y\n".getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
                meanwhile.run();
                return super.read(buffer, offset, length);
            }
        };
        return this;
    }

    /** The reader sees all the output at each flush, and closes the pipe when it returns false. */
    Cli readingWhile(Predicate<String> reader) {
        readsOn = reader;
        return this;
    }

    Result run(String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream() {
            @Override
            public void flush() throws IOException {
                if (!readsOn.test(toString(charset))) {
                    throw new IOException("Broken pipe");
                }
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exit = LockCli.run(List.of(args), environment, new Terminal(in, out, err, charset, isInteractive));
        return new Result(exit, out.toString(charset), err.toString(charset));
    }
}
