package dev.cdilock.lab.rig;

import java.io.IOException;
import redis.embedded.core.ExecutableProvider;

/** Tells the test kit which program to run, as the system property {@code cdilock.lab.server} chooses. */
final class ServerChoice {
    private static boolean applied;

    private ServerChoice() {}

    static synchronized void apply() throws IOException {
        String choice = System.getProperty("cdilock.lab.server", "default");
        if (!applied && !choice.equals("default")) {
            String program = choice.equals("embedded")
                    ? ExecutableProvider.newJarResourceProvider().get().getAbsolutePath()
                    : Environment.path(choice, "the server program").toString();
            System.setProperty("cdilock.testkit.server", program);
        }
        applied = true;
    }
}
