package dev.cdilock.internal.redis.connect;

import java.security.CodeSource;

/**
 * Refuses a Jedis that the library cannot work with, before a missing method ends a connection's thread. The
 * application's version wins over the library's. This class names none of Jedis's, and goes by what is there and not by
 * a number.
 */
public final class JedisVersion {
    private static final String JEDIS = "redis.clients.jedis.";
    private static final String PROVIDER = "providers.SentineledConnectionProvider";
    private static final String POOL = "JedisSentinelPool";

    private JedisVersion() {}

    /** Throws an {@link IllegalStateException} that gives the versions that work. */
    @SuppressWarnings("ReturnValueIgnored") // each look-up throws if it finds nothing
    public static void requireSupported() {
        try {
            load("CommandArguments").getMethod("add", load("args.Rawable"));
            load("CommandArguments").getMethod("add", int.class);
            load("Connection").getMethod("getUnflushedObject");
            requireFields("Connection", "socket");
            requireFields("UnifiedJedis", "provider");
            requireFields(PROVIDER, "pool", "masterName", "sentinelClientConfig", "sentinelListeners");
            requireFields(PROVIDER + "$SentinelListener", "node");
            requireFields(POOL, "sentinelClientConfig", "masterListeners");
            requireFields(POOL + "$MasterListener", "masterName", "host", "port");
            load(PROVIDER).getDeclaredMethod("initMaster", load("HostAndPort"));
            load(POOL).getDeclaredMethod("initMaster", load("HostAndPort"));
            // Without this field, a renewed access token would silently never be sent.
            if (JedisVersion.class.getResource("/redis/clients/jedis/authentication/AuthXManager.class") != null) {
                requireFields("Connection", "currentCredentials");
            }
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new IllegalStateException(
                    "cdi-lock needs Jedis 5.2 to 8, and the application has " + found()
                            + ". Depend on a version in that range.",
                    e);
        }
    }

    @SuppressWarnings("ReturnValueIgnored") // each look-up throws if it finds nothing
    private static void requireFields(String type, String... names) throws ReflectiveOperationException {
        for (String name : names) {
            load(type).getDeclaredField(name);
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
