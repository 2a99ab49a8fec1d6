package dev.cdilock.internal.redis.connect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Connection;

class JedisVersionTest {
    @Test
    void aJedisThatKeepsRenewedTokensElsewhereIsRefused() throws ReflectiveOperationException {
        Method check =
                new RenamingLoader().loadClass(JedisVersion.class.getName()).getMethod("requireSupported");

        assertThatThrownBy(() -> check.invoke(null))
                .cause()
                .hasMessageContaining("needs Jedis")
                .cause()
                .hasMessageContaining("currentCredentials");
    }

    /** Loads the check, and a {@code Connection} in which one field has another name. */
    private static final class RenamingLoader extends ClassLoader {
        @Override
        public Class<?> loadClass(String name) throws ClassNotFoundException {
            boolean isRenamed = name.equals(Connection.class.getName());
            if (!isRenamed && !name.equals(JedisVersion.class.getName())) {
                return super.loadClass(name);
            }
            try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
                String code = new String(in.readAllBytes(), ISO_8859_1);
                byte[] bytes = (isRenamed ? code.replace("currentCredentials", "renamedCredentials") : code)
                        .getBytes(ISO_8859_1);
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }
}
