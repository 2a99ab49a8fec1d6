package dev.cdilock.sample.demo;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static jakarta.ws.rs.core.Response.Status.CREATED;

import dev.cdilock.sample.stock.Kitchen;
import dev.cdilock.sample.stock.Menu;
import dev.cdilock.sample.stock.StockCache;
import dev.cdilock.sample.web.DeliveryResource.Received;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.BadRequestException;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.util.Map;

/** Rush, Stampede and Deliver twice. The locked side of each is the real {@link Kitchen}. */
@Path("demo/dishes")
@Produces(APPLICATION_JSON)
@OwnPageOnly
@ApplicationScoped
public class DemoResource {
    @Inject
    Menu menu;

    @Inject
    DemoDishes dishes;

    @Inject
    Crowd crowd;

    @Inject
    Kitchen kitchen;

    @Inject
    UnlockedKitchen unlocked;

    @Inject
    StockCache cache;

    @POST
    public Response create(
            @QueryParam("copyOf") @DefaultValue("") String copyOf,
            @QueryParam("stock") @DefaultValue("") String stock) {
        String name = menu.entry(number("copyOf", copyOf, Long.MAX_VALUE)).name();
        return Response.status(CREATED)
                .entity(dishes.create(name, (int) number("stock", stock, 1000)))
                .build();
    }

    @POST
    @Path("{id}/{guard}/orders")
    public Map<String, Integer> orders(
            @PathParam("id") long id,
            @PathParam("guard") String guard,
            @QueryParam("customers") @DefaultValue("") String customers)
            throws InterruptedException {
        dishes.require(id);
        boolean locked = isLocked(guard);
        return crowd.send(crowdSize(customers), () -> {
            if (locked) {
                kitchen.order(id, 1);
            } else {
                unlocked.order(id);
            }
            return "sold";
        });
    }

    @POST
    @Path("{id}/{guard}/reads")
    public Map<String, Integer> reads(
            @PathParam("id") long id,
            @PathParam("guard") String guard,
            @QueryParam("customers") @DefaultValue("") String customers)
            throws InterruptedException {
        dishes.require(id);
        boolean locked = isLocked(guard);
        return crowd.send(
                crowdSize(customers),
                () -> cache.find(id)
                        .orElseGet(() -> locked ? kitchen.fill(id) : unlocked.fill(id))
                        .source());
    }

    /** A delivery with the dish's lock and no {@code @Once}. */
    @POST
    @Path("{id}/deliveries")
    public Received deliver(@PathParam("id") long id, @QueryParam("quantity") @DefaultValue("") String quantity) {
        dishes.require(id);
        kitchen.add(id, (int) number("quantity", quantity, 1000));
        return new Received(true);
    }

    private static boolean isLocked(String guard) {
        return switch (guard) {
            case "locked" -> true;
            case "unlocked" -> false;
            default -> throw new NotFoundException();
        };
    }

    private static int crowdSize(String customers) {
        return (int) number("customers", customers, 50);
    }

    /** JAX-RS would answer 404 for a query parameter that it cannot convert. */
    private static long number(String name, String text, long max) {
        long number = text.matches("[0-9]{1,18}") ? Long.parseLong(text) : 0;
        if (number < 1 || number > max) {
            throw new BadRequestException(name + " must be a whole number from 1 to " + max + ".");
        }
        return number;
    }
}
