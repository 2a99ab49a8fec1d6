package dev.cdilock.internal.redis.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.testkit.RedisServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.exceptions.JedisDataException;

/** A Redis that is short of replicas or cannot save refuses writes, but still publishes. */
class RefusedWriteTest {
    private final RedisServer server = RedisServer.start();
    private final ClockedScripts scripts = new ClockedScripts(server);
    private Object token;

    @BeforeEach
    void queueAWaiterAndRefuseWrites() {
        token = scripts.acquire("A.1", 1, 1, 10_000, 0);
        scripts.acquire("B.1", 1, 1, 10_000, 0);
        scripts.advance(1);
        scripts.redis.aclSetUser("default", "-set");
    }

    @AfterEach
    void stop() {
        scripts.close();
        server.close();
    }

    @Test
    void aReleaseThatIsNotStoredOffersNothing() {
        assertThatThrownBy(() -> scripts.release("A.1", false, false)).isInstanceOf(JedisDataException.class);
        assertThat(scripts.messages()).isEmpty();

        scripts.redis.aclSetUser("default", "+set");
        assertThat(scripts.release("A.1", false, false)).isTrue();
        assertThat(scripts.messages()).singleElement().asString().contains("offer B.1");
    }

    @Test
    void aForcedReleaseThatIsNotStoredTellsNobody() {
        assertThatThrownBy(() -> scripts.revoke(token)).isInstanceOf(JedisDataException.class);
        assertThat(scripts.messages()).isEmpty();

        scripts.redis.aclSetUser("default", "+set");
        assertThat(scripts.revoke(token)).isEqualTo("A.1");
        assertThat(scripts.messages())
                .satisfiesExactly(
                        first -> assertThat(first).contains("revoked A.1"),
                        second -> assertThat(second).contains("offer B.1"));
    }
}
