package dev.cdilock.lab.containers.apps.items;

import dev.cdilock.Locked;
import dev.cdilock.Locks;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;

/** Locked methods with no transaction. */
@ApplicationScoped
public class Items {
    @Inject
    Locks locks;

    @Locked("item:{id}")
    public String use(String id) {
        locks.current().onLost(() -> Stage.note(id, "lost"));
        Stage.reach(id, "body");
        return "done";
    }

    @Locked(value = "item:{id}", maxWait = "0")
    public String useAtOnce(String id) {
        Stage.reach(id, "body");
        return "done";
    }

    @Locked(value = "item:{id}", maxWait = "10m")
    public String useWhenFree(String id) {
        Stage.note(id, "waiter entered");
        return "done";
    }

    @Locked(value = "metered:{id}", maxWait = "0")
    public String metered(String id) {
        Stage.reach(id, "body");
        return "done";
    }

    @Locked("item:{id}")
    public String fail(String id, Exception failure) throws Exception {
        Stage.reach(id, "body");
        throw failure;
    }

    @Locked("owner:{basket.owner}")
    public String byOwner(String id, Basket basket) {
        Stage.reach(id, "body");
        return "done";
    }

    @Locked("item:{basket.itemIds}")
    public String byItems(String id, Basket basket) {
        Stage.reach(id, "body");
        return "done";
    }

    public record Basket(String owner, List<String> itemIds) {}
}
