package dev.cdilock.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import org.junit.jupiter.api.Test;

class RedisSentinelsTest {
    @Test
    void failoversThereAndBackKeepReplicatedData() {
        try (RedisSentinels group = RedisSentinels.start(1, "--requirepass", "secret")) {
            RedisServer first = group.primary();
            RedisServer second = group.replicas().get(0);
            first.command("SET", "key", "value");
            await().until(() -> second.command("GET", "key") != null);

            assertThat(group.failover()).isSameAs(second);
            assertThat(group.replicas()).containsExactly(first);
            assertThat(second.command("APPEND", "key", "s")).isEqualTo(6L);
            await().until(() -> "values".equals(first.command("GET", "key")));

            assertThat(group.failover()).isSameAs(first);
            assertThat(first.command("GET", "key")).isEqualTo("values");
            assertThat(group.sentinels()).hasSize(3).allSatisfy(sentinel -> {
                assertThat(sentinel.command("SENTINEL", "GET-MASTER-ADDR-BY-NAME", group.masterName()))
                        .isEqualTo(List.of("127.0.0.1", String.valueOf(first.port())));
            });
        }
    }
}
