package dev.cdilock.sample.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static jakarta.ws.rs.core.Response.Status.CREATED;

import dev.cdilock.sample.stock.Basket;
import dev.cdilock.sample.stock.Kitchen;
import dev.cdilock.sample.stock.Menu;
import dev.cdilock.sample.stock.SoldLine;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import java.util.List;

@Path("orders")
@Produces(APPLICATION_JSON)
@ApplicationScoped
public class OrderResource {
    @Inject
    Menu menu;

    @Inject
    Kitchen kitchen;

    @POST
    @Consumes(APPLICATION_JSON)
    public Response orderSeveral(@NotNull @Valid Basket body) {
        body.getDishIds().forEach(menu::require);
        return Response.status(CREATED).entity(new Sold(kitchen.order(body))).build();
    }

    public record Sold(List<SoldLine> lines) {}
}
