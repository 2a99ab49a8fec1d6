package dev.cdilock.internal.cdi;

import dev.cdilock.LeaseLost;
import dev.cdilock.LockListener;
import dev.cdilock.LockUse;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A listener bean that writes down what it hears. */
@ApplicationScoped
public class Heard implements LockListener {
    private final List<String> events = new CopyOnWriteArrayList<>();

    public List<String> events() {
        return events;
    }

    @Override
    public void granted(LockUse use, Duration waited) {
        events.add("granted " + use.template() + " " + use.names());
    }

    @Override
    public void released(LockUse use, Duration held) {
        events.add("released " + use.names());
    }

    @Override
    public void lost(LeaseLost loss) {
        events.add("lost " + loss.use().names());
    }
}
