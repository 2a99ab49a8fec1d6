package dev.cdilock.internal.time;

import java.util.List;

/**
 * Runs static initialisers when a node starts. One that first ran on a full stack or heap would fail, and its class
 * could never be used again.
 */
public final class Initializers {
    private Initializers() {}

    public static void run(List<Class<?>> classes) {
        try {
            for (Class<?> each : classes) {
                Class.forName(each.getName(), true, each.getClassLoader());
            }
        } catch (ClassNotFoundException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
