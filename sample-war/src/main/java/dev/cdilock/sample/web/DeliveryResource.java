package dev.cdilock.sample.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import dev.cdilock.sample.stock.Deliveries;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;

@Path("dishes/{id}/deliveries")
@Produces(APPLICATION_JSON)
@ApplicationScoped
public class DeliveryResource {
    @Inject
    Deliveries deliveries;

    /** A copy succeeds too, so that its sender stops. */
    @POST
    @Consumes(APPLICATION_JSON)
    public Received receive(@PathParam("id") long id, @NotNull @Valid Delivery body) {
        return new Received(deliveries.receive(id, body.note(), body.quantity()).isPresent());
    }

    /** {@code note} is the number of the supplier's delivery note. */
    public record Delivery(
            @Pattern(regexp = "[!-~]{1,100}", message = "must have 1 to 100 ASCII characters, and no space")
            String note,

            @Min(1) @Max(1000) int quantity) {}

    public record Received(boolean added) {}
}
