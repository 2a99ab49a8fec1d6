package dev.cdilock.lab.containers.apps.once;

import dev.cdilock.lab.containers.apps.stage.Stage;
import dev.cdilock.lab.containers.apps.totals.Totals;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.Optional;

/** The work that should happen once. */
@ApplicationScoped
public class Charge {
    @Inject
    Totals totals;

    public Optional<Integer> make(String id, boolean declined) throws IOException {
        int total = totals.add(id);
        Stage.reach(id, "body");
        if (declined) {
            throw new IOException("declined");
        }
        return Optional.of(total);
    }
}
