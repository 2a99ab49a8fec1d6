package dev.cdilock.lab.containers.apps.items;

import dev.cdilock.Locked;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.ejb.Stateless;

@Stateless
public class ItemsEjb {
    @Locked(value = "item:{id}", maxWait = "0")
    public String useAtOnce(String id) {
        Stage.reach(id, "body");
        return "done";
    }
}
