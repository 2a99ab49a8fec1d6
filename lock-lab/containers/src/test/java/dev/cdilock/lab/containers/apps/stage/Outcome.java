package dev.cdilock.lab.containers.apps.stage;

import java.util.concurrent.Callable;

/** Describes how a call ended, as its caller inside the server saw it. */
public final class Outcome {
    private Outcome() {}

    /** Returns {@code returned <value>}, or {@code threw <exception>} followed by its causes and suppressed ones. */
    public static String of(Callable<?> call) {
        try {
            return "returned " + call.call();
        } catch (Exception | LinkageError e) {
            return "threw " + describe(e);
        }
    }

    private static String describe(Throwable thrown) {
        StringBuilder text = new StringBuilder(thrown.toString());
        for (Throwable suppressed : thrown.getSuppressed()) {
            text.append("\nsuppressed ").append(describe(suppressed));
        }
        if (thrown.getCause() != null) {
            text.append("\ncaused by ").append(describe(thrown.getCause()));
        }
        return text.toString();
    }
}
