package dev.cdilock.lab.containers.apps.client;

import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientRequestFilter;
import java.net.URI;

/** A node's port is not known when the application is configured. */
public class ToThisNode implements ClientRequestFilter {
    static final String HEADER = "Base";

    @Override
    public void filter(ClientRequestContext request) {
        request.setUri(URI.create(request.getHeaderString(HEADER).replaceAll("/$", "") + "/stock"));
    }
}
