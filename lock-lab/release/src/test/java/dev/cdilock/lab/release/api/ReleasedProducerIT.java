package dev.cdilock.lab.release.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.release.Release;
import dev.cdilock.lab.support.Java;
import dev.cdilock.lab.support.Program;
import dev.cdilock.testkit.RedisServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A producer whose only library is the all-in-one jar, and which names types of Jedis's own dependencies. */
@Tag("wide")
class ReleasedProducerIT {
    private static final Path CURRENT = Path.of(System.getProperty("all.jar"));
    private static final String SOURCE = """
            import dev.cdilock.redis.RedisLocks;
            import org.apache.commons.pool2.impl.GenericObjectPoolConfig;
            import redis.clients.jedis.*;

            public class Producer {
                static JedisPool pool(int port) {
                    GenericObjectPoolConfig<Jedis> config = new JedisPoolConfig();
                    config.setMaxTotal(4);
                    return new JedisPool(config, "127.0.0.1", port);
                }

                public static void main(String[] args) {
                    int port = Integer.parseInt(args[0]);
                    try (JedisPool pool = pool(port);
                            RedisClient client = RedisClient.create("127.0.0.1", port);
                            RedisLocks one = RedisLocks.builder(pool).build();
                            RedisLocks other = RedisLocks.builder(client).build();
                            var lease = one.named("dish").acquire()) {
                        System.out.println("free: " + other.named("dish").tryAcquire().isPresent());
                    }
                }
            }
            """;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itCompilesAgainstEitherJarAndRunsOnTheCurrentOne(boolean againstTheRelease, @TempDir Path folder)
            throws IOException {
        Path source = Files.writeString(folder.resolve("Producer.java"), SOURCE);
        Path jar = againstTheRelease ? Release.allJar() : CURRENT;

        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-cp", jar.toString(), source.toString()))
                .isZero();

        try (RedisServer redis = RedisServer.start()) {
            Program program = Program.run(Java.quick()
                    .classPath(folder + File.pathSeparator + CURRENT)
                    .main("Producer", String.valueOf(redis.port())));
            assertThat(program).isEqualTo(new Program(0, "free: false" + System.lineSeparator()));
        }
    }
}
