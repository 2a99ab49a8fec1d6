package dev.cdilock.lab.containers.apps.rolling;

import dev.cdilock.Locks;
import dev.cdilock.lab.containers.apps.stage.Stage;
import dev.cdilock.lab.containers.apps.totals.Totals;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.concurrent.ThreadLocalRandom;

/** The work of one call, which takes a second lock near its end. */
@ApplicationScoped
public class Sale {
    static final String NODE = System.getProperty("cdilock.node-name");

    @Inject
    Totals totals;

    @Inject
    Locks locks;

    public String make(String call, String row) throws InterruptedException {
        Stage.note("rolling", "began " + call + " " + NODE);
        locks.current().onLost(() -> Stage.note("rolling", "lost " + call));
        totals.add(row);
        Thread.sleep(ThreadLocalRandom.current().nextInt(1_500));
        locks.named("sales").run(lease -> totals.add("sales"));
        return "sold";
    }
}
