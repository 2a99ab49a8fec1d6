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

    @Inject
    Heirs.Api<String> api;

    @Inject
    Heirs.LockedApi lockedApi;

    @Inject
    Heirs.Keyed<String> keyed;

    @Inject
    Heirs.Overriding overriding;

    @Inject
    Heirs.CallsItself callsItself;

    @Inject
    Heirs.EjbApi ejbApi;

    @Inject
    Heirs.KeyedEjbApi<String> bridgedEjb;

    @Inject
    Heirs.CoversDefault coversDefault;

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
            case "interface-method" -> api.run(id);
            case "default-method" -> coversDefault.run(id);
            case "interface" -> lockedApi.run(id);
            case "inherited-bridge" -> keyed.run(id);
            case "override" -> overriding.run(id);
            case "call-on-this" -> callsItself.run(id);
            case "self-injected" -> callsItself.injected(id);
            case "ejb-interface" -> ejbApi.run(id);
            case "ejb-bridge" -> bridgedEjb.run(id);
            default -> throw new IllegalArgumentException(placement);
        };
    }
}
