package dev.cdilock.internal.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.testkit.RedisServer;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol.Command;

class WireTest {
    @Test
    void aLaterReplyGetsOnlyTheTimeThatIsLeft() {
        try (RedisServer server = RedisServer.start();
                Connection connection = new Connection("127.0.0.1", server.port())) {
            Wire wire = new Wire(connection);
            wire.write(new CommandArguments(Command.BLPOP).add("nothing").add(1));
            wire.write(new CommandArguments(Command.PING));
            wire.flush();

            assertThat(wire.read(2, 60_000)).hasSize(2);
            assertThat(connection.getSoTimeout()).isLessThan(60_000);
        }
    }
}
