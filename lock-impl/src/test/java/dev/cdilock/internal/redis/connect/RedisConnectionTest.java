package dev.cdilock.internal.redis.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.testkit.RedisServer;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol.Command;

class RedisConnectionTest {
    @Test
    void aLaterReplyGetsOnlyTheTimeThatIsLeft() {
        try (RedisServer server = RedisServer.start();
                Connection connection = new Connection("127.0.0.1", server.port())) {
            RedisConnection redis = new RedisConnection(connection);
            redis.write(new CommandArguments(Command.BLPOP).add("nothing").add(1));
            redis.write(new CommandArguments(Command.PING));
            redis.flush();

            assertThat(redis.read(2, 60_000)).hasSize(2);
            assertThat(connection.getSoTimeout()).isLessThan(60_000);
        }
    }
}
