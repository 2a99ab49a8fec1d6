package dev.cdilock.sample.web;

import static jakarta.ws.rs.core.Response.Status.BAD_REQUEST;
import static jakarta.ws.rs.core.Response.Status.CONFLICT;
import static jakarta.ws.rs.core.Response.Status.INTERNAL_SERVER_ERROR;
import static jakarta.ws.rs.core.Response.Status.NOT_FOUND;
import static jakarta.ws.rs.core.Response.Status.SERVICE_UNAVAILABLE;
import static java.util.stream.Collectors.joining;

import dev.cdilock.sample.stock.KeyReusedException;
import dev.cdilock.sample.stock.NoRoomException;
import dev.cdilock.sample.stock.TooFewLeftException;
import dev.cdilock.sample.stock.UnknownDishException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.TransactionalException;
import jakarta.validation.ConstraintViolationException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.ResponseBuilder;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisException;

/** Turns failures into {@code application/problem+json}. The library's own mapper does so for lock failures. */
@Provider
public class Problems implements ExceptionMapper<RuntimeException> {
    private static final System.Logger LOG = System.getLogger(Problems.class.getName());

    @Override
    public Response toResponse(RuntimeException e) {
        if (e instanceof UnknownDishException) {
            return problem(Response.status(NOT_FOUND), e.getMessage());
        }
        if (e instanceof TooFewLeftException || e instanceof NoRoomException) {
            return problem(Response.status(CONFLICT), e.getMessage());
        }
        if (e instanceof KeyReusedException) {
            return problem(Response.status(422, "Unprocessable Content"), e.getMessage());
        }
        if (e instanceof WebApplicationException refusal) {
            // A cause of 404 is a path that is no number, whose message would name Java classes.
            boolean noRoute = refusal.getResponse().getStatus() == NOT_FOUND.getStatusCode();
            return problem(Response.fromResponse(refusal.getResponse()), noRoute ? "No such route." : e.getMessage());
        }
        // The container reports a lease that is lost during the commit as a rollback.
        if (e instanceof JedisException || e.getCause() instanceof RollbackException) {
            LOG.log(Level.WARNING, "A request changed nothing: " + e);
            return problem(
                    Response.status(SERVICE_UNAVAILABLE).header(HttpHeaders.RETRY_AFTER, 1),
                    "Nothing was changed. Try again.");
        }
        LOG.log(Level.ERROR, "A request failed", e);
        return problem(Response.status(INTERNAL_SERVER_ERROR), "The node's log has the cause.");
    }

    private static Response problem(ResponseBuilder response, @Nullable String detail) {
        Response.StatusType status = response.clone().build().getStatusInfo();
        return response.type("application/problem+json")
                .entity(new Problem(status.getReasonPhrase(), status.getStatusCode(), detail))
                .build();
    }

    public record Problem(
            String title, int status, @Nullable String detail) {}

    /** Displaces the server's mapper for this type, which would answer a failed commit with an HTML page. */
    @Provider
    public static class FailedCommits implements ExceptionMapper<TransactionalException> {
        @Override
        public Response toResponse(TransactionalException e) {
            return new Problems().toResponse(e);
        }
    }

    /** The server has a mapper of its own for this type, which only a mapper for the same type displaces. */
    @Provider
    public static class Violations implements ExceptionMapper<ConstraintViolationException> {
        @Override
        public Response toResponse(ConstraintViolationException e) {
            String detail = e.getConstraintViolations().stream()
                    .map(v -> v.getPropertyPath().toString().replaceFirst(".*\\.", "") + " " + v.getMessage() + ".")
                    .distinct()
                    .sorted()
                    .collect(joining(" "));
            return problem(Response.status(BAD_REQUEST), detail);
        }
    }
}
