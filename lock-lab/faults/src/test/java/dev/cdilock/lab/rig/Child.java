package dev.cdilock.lab.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.support.ChildProcess;
import dev.cdilock.lab.support.Java;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A JVM of its own, to be killed or paused. {@link ChildNode} lists the orders that it takes. */
public final class Child implements AutoCloseable {
    private static final String ENDED = "(the child JVM ended)";

    private final Process process;
    private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
    private final List<String> noise = new CopyOnWriteArrayList<>();

    private Child(Process process) {
        this.process = process;
        Thread reader = new Thread(this::read, "child-output");
        reader.setDaemon(true);
        reader.start();
    }

    public static Child start(URI redis, String prefix, String... jvmOptions) {
        return start(Java.HOME, List.of(jvmOptions), ChildNode.class, redis.toString(), prefix);
    }

    public static Child start(Path javaHome, List<String> jvmOptions, Class<?> main, String... args) {
        ProcessBuilder java = Java.quick().from(javaHome).options(jvmOptions).main(main, args);
        try {
            return new Child(java.redirectErrorStream(true).start());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** How a child's main class answers. */
    public static void say(Object answer) {
        System.out.println("> " + answer);
    }

    public String ask(Object... order) {
        PrintWriter input = new PrintWriter(process.outputWriter(UTF_8), true);
        input.println(Stream.of(order).map(String::valueOf).collect(Collectors.joining(" ")));
        return answer();
    }

    public String answer() {
        try {
            String answer = answers.poll(2, TimeUnit.MINUTES);
            assertThat(answer)
                    .as("the answer of a child that printed: %s", noise)
                    .isNotNull()
                    .isNotEqualTo(ENDED);
            return answer;
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public void freeze() {
        ChildProcess.signal("STOP", process.toHandle());
    }

    public void thaw() {
        ChildProcess.signal("CONT", process.toHandle());
    }

    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }

    private void read() {
        try (BufferedReader output = process.inputReader(UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (line.startsWith("> ")) {
                    answers.add(line.substring(2));
                } else {
                    noise.add(line);
                }
            }
        } catch (IOException killed) {
            noise.add(killed.toString());
        }
        answers.add(ENDED);
    }
}
