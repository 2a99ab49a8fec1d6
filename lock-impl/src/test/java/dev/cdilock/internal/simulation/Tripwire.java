package dev.cdilock.internal.simulation;

/** Throws an error at a chosen call inside the engine, in a copy of it whose every method begins with {@link #pass}. */
public final class Tripwire {
    private static boolean installed;
    private static boolean armed;
    private static boolean lasting;
    private static int callsLeft;
    private static String trippedAt;

    private Tripwire() {}

    /** Stands for a {@code StackOverflowError} or an {@code OutOfMemoryError}. */
    static final class Tripped extends Error {
        private static final long serialVersionUID = 1L;

        Tripped() {
            super("injected", null, false, false);
        }
    }

    public static void install() {
        installed = true;
    }

    static boolean isInstalled() {
        return installed;
    }

    /** Fails the call with this number, and if the error is lasting then every call after it too. */
    static void arm(int call, boolean isLasting) {
        armed = true;
        lasting = isLasting;
        callsLeft = call;
        trippedAt = null;
    }

    static boolean isArmed() {
        return armed;
    }

    /** Returns the first method that failed, or null. */
    static String disarm() {
        armed = false;
        return trippedAt;
    }

    public static void pass(String method) {
        if (armed && (--callsLeft == 0 || (callsLeft < 0 && lasting))) {
            trippedAt = trippedAt == null ? method : trippedAt;
            throw new Tripped();
        }
    }
}
