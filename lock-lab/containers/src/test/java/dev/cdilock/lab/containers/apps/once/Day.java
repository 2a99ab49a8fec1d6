package dev.cdilock.lab.containers.apps.once;

import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Named;

/** The job's name asks it at each firing, also at one that skips. */
@Named
@ApplicationScoped
public class Day {
    public String getToday() {
        Stage.note("billing", "fired on " + System.getProperty("cdilock.node-name"));
        return "monday";
    }
}
