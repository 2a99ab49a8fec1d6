package dev.cdilock.lab.containers.apps.brokenuni;

import dev.cdilock.Locked;
import dev.cdilock.Once;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Named;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.microprofile.faulttolerance.Timeout;

/** One mistake a method, of those that only a Quarkus build can make or must find in a way of its own. */
@ApplicationScoped
public class UniOffenders {
    @Locked(fenced = true)
    public Uni<Void> fencedUni() {
        return Uni.createFrom().voidItem();
    }

    @Locked(interruptOnLoss = true)
    public Uni<Void> interruptedUni() {
        return Uni.createFrom().voidItem();
    }

    @Locked(skipIfBusy = true)
    public Uni<String> skippedUni() {
        return Uni.createFrom().item("done");
    }

    @Locked
    @Timeout
    public Uni<Void> timedUni() {
        return Uni.createFrom().voidItem();
    }

    @Locked
    public Multi<String> multi() {
        return Multi.createFrom().empty();
    }

    @Once("both")
    @Locked
    public void onceAndLocked() {}

    @Once("alone")
    public void blamelessOnce() {}

    @Locked("{@nobody.id}")
    public void unknownBean() {}

    @Locked("{@region.nothing}")
    public void unknownPropertyOfABean() {}

    @Locked(value = "{@region.plain}:${set.only.at.the.start}", maxWait = "${so.is.this}")
    public void blameless() {}

    @Produces
    @Named
    AtomicReference<String> region() {
        return new AtomicReference<>("eu");
    }

    /** Quarkus would intercept it, though the class is no bean. */
    public static final class NoBean {
        @Locked
        public static void staticMethod() {}

        private NoBean() {}
    }
}
