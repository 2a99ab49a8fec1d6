package dev.cdilock.lab.containers.apps.broken;

import dev.cdilock.Locked;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.stream.Stream;

/** One mistake a method. */
@ApplicationScoped
public class Offenders {
    @Locked("dish:{dishID}")
    public void unknownParameter(long dishId) {}

    @Locked("dish:{order.dish}")
    public void unknownProperty(Order order) {}

    @Locked("price:{price}")
    public void partWithoutOneSpelling(double price) {}

    @Locked(maxWait = "300")
    public void durationWithoutUnit() {}

    @Locked(shared = true, permits = 3)
    public void sharedWithPermits() {}

    @Locked(skipIfBusy = true)
    public int skipWithResult() {
        return 1;
    }

    @Locked
    @SuppressWarnings("UnusedMethod") // Only its annotation matters.
    private void privateMethod() {}

    @Locked
    public static void staticMethod() {}

    @Locked
    @PostConstruct
    void lifecycleCallback() {}

    @Locked
    public Stream<String> lazyResult() {
        return Stream.empty();
    }

    @Locked("#id")
    public void springSyntax(long id) {}

    @Locked("dish:{dishId}")
    public void blameless(long dishId) {}

    public record Order(long dishId) {}
}
