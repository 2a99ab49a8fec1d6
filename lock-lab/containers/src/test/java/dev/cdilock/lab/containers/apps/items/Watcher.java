package dev.cdilock.lab.containers.apps.items;

import dev.cdilock.LeaseLost;
import dev.cdilock.LockListener;
import dev.cdilock.LockUse;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.ObservesAsync;

/** Notes, in the scene whose id is in a lock's name, what the application hears about that lock. */
@ApplicationScoped
public class Watcher implements LockListener {
    @Override
    public void waiting(LockUse use) {
        note(use, "asked");
    }

    void observe(@Observes LeaseLost loss) {
        note(loss.use(), "event " + loss.use().template() + " " + loss.cause().lockName());
    }

    void observeAsync(@ObservesAsync LeaseLost loss) {
        note(loss.use(), "async event " + loss.use().template());
    }

    private static void note(LockUse use, String note) {
        String name = use.names().get(0);
        Stage.note(name.substring(name.indexOf(':') + 1), note);
    }
}
