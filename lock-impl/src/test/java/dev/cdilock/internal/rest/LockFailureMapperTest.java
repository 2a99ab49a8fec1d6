package dev.cdilock.internal.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockException;
import dev.cdilock.LockInterruptedException;
import dev.cdilock.LockLostException;
import dev.cdilock.LockUnavailableException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.TransactionalException;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.glassfish.jersey.internal.MapPropertiesDelegate;
import org.glassfish.jersey.server.ApplicationHandler;
import org.glassfish.jersey.server.ContainerRequest;
import org.glassfish.jersey.server.ContainerResponse;
import org.glassfish.jersey.server.ResourceConfig;
import org.glassfish.jersey.server.ServerProperties;
import org.json.JSONObject;
import org.junit.jupiter.api.Test;

/** Runs on Jersey, in applications that list their classes and name none of ours. */
class LockFailureMapperTest {
    private final LockException busy = new LockBusyException("secret-name", "secret-node", "secret-reason");
    private final LockException lost = new LockLostException("secret-name", "secret-reason");

    private final Failing resource = new Failing();
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();

    @Test
    void everyLockFailureIsA503ProblemThatRepeatsNothingOfTheException() throws Exception {
        ApplicationHandler application = application();
        Map<LockException, String> reasons = Map.of(
                busy,
                "busy",
                lost,
                "lost",
                new LockInterruptedException("secret-name"),
                "unavailable",
                new LockUnavailableException("secret-name", "secret-host", new IllegalStateException("secret-word")),
                "unavailable");
        for (var failure : reasons.entrySet()) {
            ContainerResponse response = get(application, failure.getKey());

            assertThat(response.getStatus()).isEqualTo(503);
            assertThat(response.getHeaderString("Retry-After")).isEqualTo("1");
            assertThat(response.getHeaderString("Content-Type")).isEqualTo("application/problem+json");
            String text = body.toString(StandardCharsets.UTF_8);
            assertThat(new JSONObject(text).toMap())
                    .containsOnlyKeys("type", "title", "status", "reason", "detail")
                    .containsEntry("status", 503)
                    .containsEntry("reason", failure.getValue());
            assertThat(text + response.getStringHeaders()).doesNotContain("secret");
        }
    }

    @Test
    void anApplicationsMapperForLockExceptionWins() throws Exception {
        assertThat(get(application(ForLocks.class), busy).getStatus()).isEqualTo(423);
    }

    @Test
    void anApplicationsMapperForOneFailureWinsForThatOne() throws Exception {
        ApplicationHandler application = application(ForBusy.class);
        assertThat(get(application, busy).getStatus()).isEqualTo(409);
        assertThat(get(application, lost).getStatus()).isEqualTo(503);
    }

    @Test
    void aCatchAllMapperKeepsEverythingButLockFailures() throws Exception {
        ApplicationHandler application = application(ForEverything.class);
        Throwable rollback = new RollbackException().initCause(lost);

        assertThat(get(application, busy).getStatus()).isEqualTo(503);
        assertThat(get(application, new IllegalStateException()).getStatus()).isEqualTo(418);
        assertThat(get(application, new TransactionalException("", rollback)).getStatus())
                .isEqualTo(418);
    }

    private ApplicationHandler application(Class<?>... mappers) {
        return new ApplicationHandler(new ResourceConfig(mappers)
                .registerInstances(resource)
                .property(ServerProperties.WADL_FEATURE_DISABLE, true));
    }

    private ContainerResponse get(ApplicationHandler application, RuntimeException failure) throws Exception {
        resource.failure = failure;
        body.reset();
        ContainerRequest request = new ContainerRequest(
                URI.create("/"), URI.create("/dish"), "GET", null, new MapPropertiesDelegate(), null);
        return application.apply(request, body).get();
    }

    @Path("dish")
    public static class Failing {
        RuntimeException failure;

        @GET
        @Produces("text/plain")
        public String get() {
            throw failure;
        }
    }

    public static class ForLocks implements ExceptionMapper<LockException> {
        @Override
        public Response toResponse(LockException failure) {
            return Response.status(423).build();
        }
    }

    public static class ForBusy implements ExceptionMapper<LockBusyException> {
        @Override
        public Response toResponse(LockBusyException failure) {
            return Response.status(409).build();
        }
    }

    public static class ForEverything implements ExceptionMapper<RuntimeException> {
        @Override
        public Response toResponse(RuntimeException failure) {
            return Response.status(418).build();
        }
    }
}
