package dev.cdilock.internal.redis.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import redis.clients.jedis.util.JedisClusterCRC16;

/** Releases exclude each other only while they agree on these keys. The buckets come from zlib's CRC-32. */
class KeysTest {
    private final Keys keys = new Keys("cdilock");

    static Stream<Arguments> golden() {
        return Stream.of(
                Arguments.of("a", 579),
                Arguments.of("dish:1", 634),
                Arguments.of("123456789", 294),
                Arguments.of("{x}", 220),
                Arguments.of("}:lock:{", 104),
                Arguments.of("two words\nand a line", 85),
                Arguments.of("宫保鸡丁", 362),
                Arguments.of("🍜", 799));
    }

    @ParameterizedTest
    @MethodSource("golden")
    void aNameHasTheSameKeysInEveryRelease(String name, int bucket) {
        Keys.Key key = keys.of(name);

        assertThat(Replies.text(key.lock().getRaw())).isEqualTo("cdilock:{" + bucket + "}:lock:" + name);
        assertThat(Replies.text(key.counter().getRaw())).isEqualTo("cdilock:{" + bucket + "}:token:");
        assertThat(Keys.nameOf(Replies.text(key.lock().getRaw()))).isEqualTo(name);
        assertThat(JedisClusterCRC16.getSlot(key.lock().getRaw()))
                .isEqualTo(JedisClusterCRC16.getSlot(key.counter().getRaw()));
    }

    @Test
    void aNodesChannelStartsWithThePrefix() {
        assertThat(keys.channel("abc")).isEqualTo("cdilock:node:abc");
    }
}
