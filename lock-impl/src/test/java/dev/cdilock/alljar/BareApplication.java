package dev.cdilock.alljar;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockInspector;
import dev.cdilock.Locked;
import dev.cdilock.Locks;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/** The whole of the application that {@link AllJarIT} runs. */
@ApplicationScoped
public class BareApplication {
    @Inject
    Locks locks;

    @Inject
    LockInspector inspector;

    @Locked(value = "dish:{dishId}", maxWait = "0")
    public CompletableFuture<String> order(long dishId, CompletableFuture<String> work) {
        String node = inspector.find("dish:7").orElseThrow().holders().get(0).node();
        System.out.println("held by " + node + ", valid " + locks.current().isValid());
        return work;
    }

    public static void main(String[] args) {
        try (SeContainer container = SeContainerInitializer.newInstance().initialize()) {
            BareApplication application =
                    container.select(BareApplication.class).get();
            CompletableFuture<String> work = new CompletableFuture<>();
            CompletableFuture<String> first = application.order(7, work);
            try {
                System.out.println("entered twice: " + application.order(7, work));
            } catch (LockBusyException busy) {
                System.out.println("busy: " + busy.lockName());
            }
            work.complete("served");
            System.out.println(first.join());
        }
    }
}
