package dev.cdilock.lab.containers.apps.mapper;

import dev.cdilock.LockException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;

@Provider
public class OwnMapper implements ExceptionMapper<LockException> {
    @Override
    public Response toResponse(LockException failure) {
        return Response.status(423).entity("the application's own answer").build();
    }
}
