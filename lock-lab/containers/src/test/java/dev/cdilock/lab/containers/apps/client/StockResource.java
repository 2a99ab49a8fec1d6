package dev.cdilock.lab.containers.apps.client;

import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.Path;

@RequestScoped
@Path("stock")
public class StockResource implements Stock {
    @Override
    public String take(String id, String base) {
        Stage.reach(id, "body");
        return "taken";
    }
}
