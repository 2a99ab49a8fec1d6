package dev.cdilock.lab.containers.apps.client;

import dev.cdilock.Locked;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.annotation.RegisterProvider;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

/** A resource's interface that is also its client. */
@Path("stock")
@RegisterRestClient(configKey = "stock")
@RegisterProvider(ToThisNode.class)
public interface Stock {
    @POST
    @Locked(value = "stock:{0}", maxWait = "0")
    String take(@HeaderParam("Scene") String id, @HeaderParam(ToThisNode.HEADER) String base);
}
