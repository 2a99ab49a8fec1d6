package dev.cdilock.lab.containers.apps.placement;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;

@RequestScoped
@Path("placement")
public class PlacementResource {
    @Inject
    Placements.OnClass onClass;

    @Inject
    Placements.OnMethod onMethod;

    @Inject
    Placements.InheritsFromClass inheritsFromClass;

    @Inject
    Placements.InheritsMethod inheritsMethod;

    @Inject
    Placements.Handler<String> bridged;

    @Inject
    Placements.Stereotyped stereotyped;

    @Inject
    ClassLockedEjb ejb;

    @POST
    @Path("{placement}/{id}")
    public String call(@PathParam("placement") String placement, @PathParam("id") String id) {
        return switch (placement) {
            case "class" -> onClass.run(id);
            case "method-over-class" -> onClass.replaced(id);
            case "method" -> onMethod.run(id);
            case "inherited-class" -> inheritsFromClass.run(id);
            case "inherited-method" -> inheritsMethod.run(id);
            case "bridge" -> bridged.handle(id);
            case "stereotype" -> stereotyped.run(id);
            case "ejb-class" -> ejb.run(id);
            default -> throw new IllegalArgumentException(placement);
        };
    }
}
