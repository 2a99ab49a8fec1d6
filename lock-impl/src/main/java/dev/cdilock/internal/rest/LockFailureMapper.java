package dev.cdilock.internal.rest;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockException;
import dev.cdilock.LockLostException;
import jakarta.annotation.Priority;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;

/**
 * Answers 503 with a fixed problem body: an exception's message names locks, holders and hosts, so none of it is sent.
 * Its priority is the lowest, so an application's mapper for {@link LockException} comes first.
 */
@Priority(Integer.MAX_VALUE)
public final class LockFailureMapper implements ExceptionMapper<LockException> {
    private static final System.Logger LOG = System.getLogger(LockFailureMapper.class.getName());

    @Override
    public Response toResponse(LockException failure) {
        LOG.log(Level.DEBUG, "Answering 503", failure);
        String problem =
                "{\"type\":\"about:blank\",\"title\":\"Service Unavailable\",\"status\":503," + why(failure) + "}";
        // Bytes, because an application's JSON writer may quote a String.
        return Response.status(Response.Status.SERVICE_UNAVAILABLE)
                .header(HttpHeaders.RETRY_AFTER, 1)
                .type("application/problem+json")
                .entity(problem.getBytes(StandardCharsets.UTF_8))
                .build();
    }

    private static String why(LockException failure) {
        if (failure instanceof LockBusyException) {
            return members("busy", "Another request is using this resource.");
        }
        if (failure instanceof LockLostException) {
            return members("lost", "The request lost its lock before it finished.");
        }
        return members("unavailable", "The request could not take a lock that it needs.");
    }

    private static String members(String reason, String detail) {
        return "\"reason\":\"" + reason + "\",\"detail\":\"" + detail + "\"";
    }
}
