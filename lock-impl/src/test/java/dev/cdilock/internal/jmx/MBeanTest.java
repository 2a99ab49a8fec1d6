package dev.cdilock.internal.jmx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cdilock.HeldLease;
import dev.cdilock.LockLostException;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.node.Node;
import dev.cdilock.testkit.RedisServer;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import javax.management.JMException;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Calls the MBean as a console does: by name, with none of our types. */
class MBeanTest {
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    private final RedisServer redis = RedisServer.start();
    private final LockSettings settings = LockSettings.defaults().withPrefix("console");
    private final Node node = Node.start(redis::uri, settings, List.of());
    private final JmxRegistration registration = JmxRegistration.register(settings, node.inspector(), node::reachable);

    @AfterEach
    void stop() {
        registration.close();
        node.close();
        redis.close();
    }

    @Test
    void aTokenCopiedFromAPageReleasesTheLock() throws Exception {
        HeldLease lease = BlockLocks.outsideCdi(node.engine()).named("dish:1").acquire();

        CompositeData page = (CompositeData) invoke("list", "", 100);
        CompositeData lock = ((CompositeData[]) page.get("locks"))[0];
        CompositeData holder = ((CompositeData[]) lock.get("holders"))[0];

        assertThat(page.get("next")).isEqualTo("");
        assertThat(lock.get("name")).isEqualTo("dish:1");
        assertThat(holder.getCompositeType().keySet())
                .containsOnly("node", "method", "mode", "token", "ageMillis", "remainingMillis", "thread");
        assertThat(holder.get("token")).isEqualTo(Long.toString(lease.fencingToken()));
        assertThat(((CompositeData) invoke("find", "dish:1")).get("waiters")).isEqualTo(0);

        assertThat(invoke("forceRelease", "dish:1", " " + holder.get("token") + " "))
                .isEqualTo(true);
        await().until(() -> !lease.isValid());
        assertThatThrownBy(lease::close).isInstanceOf(LockLostException.class);
        assertThat(invoke("find", "dish:1")).isNull();
    }

    @Test
    void failuresAreJdkExceptionsThatSayWhy() throws Exception {
        assertThatThrownBy(() -> invoke("forceRelease", "dish:1", "1.8e18"))
                .cause()
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("token must be");

        await().until(() -> server.getAttribute(name(), "RedisReachable").equals(true));
        redis.kill();
        assertThatThrownBy(() -> invoke("find", "dish:1"))
                .cause()
                .isExactlyInstanceOf(IllegalStateException.class)
                .hasMessageContaining("unavailable")
                .hasNoCause();
    }

    @Test
    void parametersHaveNames() throws Exception {
        assertThat(server.getMBeanInfo(name()).getOperations())
                .flatExtracting(operation -> List.of(operation.getSignature()))
                .extracting(MBeanParameterInfo::getName)
                .containsOnly("cursor", "pageSize", "name", "token");
    }

    private Object invoke(String operation, Object... arguments) throws JMException {
        String[] signature = Arrays.stream(arguments)
                .map(argument -> argument instanceof Integer ? "int" : String.class.getName())
                .toArray(String[]::new);
        return server.invoke(name(), operation, arguments, signature);
    }

    private static ObjectName name() throws JMException {
        return new ObjectName("dev.cdilock:type=Locks,prefix=\"console\",id=1");
    }
}
