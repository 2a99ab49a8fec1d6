package dev.cdilock.lab.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.containers.harness.Archive;
import dev.cdilock.lab.containers.harness.Aside;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Quarkus;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Scene;
import dev.cdilock.lab.containers.harness.Wars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(OnServers.class)
@Aside
@Tag("wide")
class RefusedDeploymentIT {
    private static final String WITHOUT_NAMES = """
            package legacy;

            @jakarta.enterprise.context.ApplicationScoped
            public class Legacy {
                @dev.cdilock.Locked("dish:{dishId}")
                public void namelessParameter(long dishId) {}
            }""";

    private final Fleet fleet;

    RefusedDeploymentIT(Fleet fleet) {
        this.fleet = fleet;
    }

    @Test
    void oneFailureListsEveryOffenderAndItsFix(@TempDir Path temp) throws Exception {
        Archive war = Wars.withPool("broken", fleet.redis(), "broken")
                .file("WEB-INF/classes/legacy/", compileWithoutParameterNames(temp));

        List<String> log = refusal(war).lines().toList();

        Map<String, String> hints = Map.ofEntries(
                Map.entry("unknownParameter", "dishId"),
                Map.entry("unknownProperty", "dish"),
                Map.entry("partWithoutOneSpelling", "double"),
                Map.entry("durationWithoutUnit", "unit"),
                Map.entry("sharedWithPermits", "permits"),
                Map.entry("skipWithResult", "Optional"),
                Map.entry("privateMethod", " private"),
                Map.entry("staticMethod", " static"),
                Map.entry("finalMethod", " final"),
                Map.entry("lifecycleCallback", " lifecycle"),
                Map.entry("lazyResult", "released on return"),
                Map.entry("springSyntax", "{id}"),
                Map.entry("Bypassing()", "Seller#sell"),
                Map.entry("callOnSuper", "Seller#sell"),
                Map.entry("defaultMethod", "EjbWithDefault only inherits it"),
                Map.entry("positionOutOfRange", "{1}"),
                Map.entry("namelessParameter", "-parameters"));
        hints.forEach((method, hint) -> assertThat(log.stream().filter(line -> line.contains(method)))
                .as("what the log says of " + method)
                .anyMatch(line -> line.contains(hint)));
        assertThat(log).noneMatch(line -> line.contains("blameless"));
        assertThat(log.stream().anyMatch(line -> line.contains("BeanWithDefault only inherits it")))
                .as("a plain bean's default method is refused")
                .isEqualTo(fleet.server() instanceof Quarkus);
        for (String method : List.of("callOnThis", "methodReference")) {
            assertThat(log.stream().anyMatch(line -> line.contains(method)))
                    .as(method + " is refused")
                    .isEqualTo(!(fleet.server() instanceof Quarkus));
        }
    }

    @Test
    void aJakartaRestResourceWithNoScopeGetsItsInterfacesLockOrIsRefused(Scene scene) throws Exception {
        try (Deployment app = fleet.spare().startDeploying(Wars.withPool("heir", fleet.redis(), "heir"))) {
            if (System.getProperty("lab.server").startsWith("payara")) {
                assertThat(app.succeeds()).as("deployed").isFalse();
                assertThat(app.log()).contains("UnscopedHeir a scope such as @RequestScoped");
            } else {
                scene.pauseAt("body");
                CompletableFuture<Reply> call = app.awaitDeployed().start("heir/" + scene.id());
                scene.await("body", call);
                assertThat(fleet.outsider().isKeptOutOf("heir:" + scene.id())).isTrue();
                scene.resume("body");
                assertThat(call.join().body()).isEqualTo("done");
            }
        }
    }

    @Test
    void anApplicationWithNoRedisIsToldWhatToAdd() throws Exception {
        assertThat(refusal(Wars.withoutRedis("nowhere", "items"))).contains("JedisPool", "cdilock.redis.url");
    }

    private String refusal(Archive war) throws Exception {
        try (Deployment deployment = fleet.spare().startDeploying(war)) {
            assertThat(deployment.succeeds()).as("deployed").isFalse();
            assertThat(fleet.spare().libraryThreads()).isEmpty();
            return deployment.log();
        }
    }

    private static Path compileWithoutParameterNames(Path temp) throws IOException {
        Path source = Files.writeString(temp.resolve("Legacy.java"), WITHOUT_NAMES);
        int exit = ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-d", temp.toString(), source.toString());
        assertThat(exit).isZero();
        return temp.resolve("legacy/Legacy.class");
    }
}
