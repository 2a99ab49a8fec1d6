package dev.cdilock.internal.redis;

import java.security.CodeSource;

/**
 * Refuses a Jedis that the library cannot work with, before a missing method ends a connection's thread. The
 * application's version wins over the library's. This class names none of Jedis's, and goes by what is there and not by
 * a number.
 */
public final class JedisVersion {
    private static final String JEDIS = "redis.clients.jedis.";

    private JedisVersion() {}

    /** Throws an {@link IllegalStateException} that gives the versions that work. */
    @SuppressWarnings("ReturnValueIgnored") // each look-up throws if it finds nothing
    public static void requireSupported() {
        try {
            load("CommandArguments").getMethod("add", load("args.Rawable"));
            load("CommandArguments").getMethod("add", int.class);
            load("Connection").getMethod("getUnflushedObject");
            load("Connection").getDeclaredField("socket");
            load("UnifiedJedis").getDeclaredField("provider");
            load("providers.SentineledConnectionProvider").getDeclaredField("pool");
            load("JedisSentinelPool");
            // Without this field, a renewed access token would silently never be sent.
            if (JedisVersion.class.getResource("/redis/clients/jedis/authentication/AuthXManager.class") != null) {
                load("Connection").getDeclaredField("currentCredentials");
            }
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new IllegalStateException(
                    "cdi-lock needs Jedis 5.2 to 8, and the application has " + found()
                            + ". Depend on a version in that range.",
                    e);
        }
    }

    private static String found() {
        try {
            CodeSource source = load("Jedis").getProtectionDomain().getCodeSource();
            return source == null ? "another" : String.valueOf(source.getLocation());
        } catch (ClassNotFoundException | LinkageError e) {
            return "none";
        }
    }

    private static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(JEDIS + name, false, JedisVersion.class.getClassLoader());
    }
}
