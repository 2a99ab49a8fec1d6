package dev.cdilock.lab.once.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;

/**
 * A node's process. It prints {@link #READY}, then reads lines of a delivery's number and a message's, and answers each
 * with the delivery's number and {@link #ACKNOWLEDGED} or what was thrown. It ends when its input does.
 */
public final class NodeMain {
    public static final int THREADS = 12;
    public static final String READY = "ready";
    public static final String ACKNOWLEDGED = "acknowledged";

    private static final System.Logger LOG = System.getLogger(NodeMain.class.getName());

    private NodeMain() {}

    public static void main(String[] args) {
        PrintStream answers = System.out;
        System.setOut(System.err);
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> {
            LOG.log(Level.ERROR, "Thread " + thread.getName() + " ends the node", e);
            Runtime.getRuntime().halt(1);
        });
        Handler handler = Application.start(Launch.fromEnvironment().mode());
        BufferedReader deliveries = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        answers.println(READY);
        for (int i = 0; i < THREADS; i++) {
            new Thread(() -> consume(deliveries, handler, answers), "consumer-" + i).start();
        }
    }

    private static void consume(BufferedReader deliveries, Handler handler, PrintStream answers) {
        try {
            for (String line = deliveries.readLine(); line != null; line = deliveries.readLine()) {
                String[] words = line.split(" ", 2);
                answers.println(words[0] + " " + handle(handler, Integer.parseInt(words[1])));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().halt(0);
    }

    private static String handle(Handler handler, int message) {
        try {
            handler.handle(message);
            return ACKNOWLEDGED;
        } catch (Exception e) {
            // Narayana's interceptor throws a checked RollbackException, though the method declares none.
            if (!(e instanceof Handler.Declined)) {
                LOG.log(Level.INFO, "Message " + message + " failed", e);
            }
            return e.getClass().getSimpleName();
        }
    }
}
