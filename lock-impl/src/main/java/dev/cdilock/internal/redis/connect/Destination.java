package dev.cdilock.internal.redis.connect;

import dev.cdilock.LockSettings;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/**
 * The Redis that a URL and the {@code cdilock.redis.*} settings describe together. What is said twice and differently,
 * or would have no effect, is refused with an {@link IllegalArgumentException}.
 *
 * @param seeds the Sentinels if there is a master's name; else one server, or some nodes of a Cluster
 */
record Destination(
        List<HostAndPort> seeds,
        ClientConfig config,
        @Nullable String master,
        ClientConfig sentinelConfig) {
    private static final Pattern HOST = Pattern.compile("(?:([\\w.-]+)|\\[([\\w:.%]+)])(?::(\\d{0,5}))?");

    static Destination of(LockSettings settings) {
        String nodes = settings.redisNodes().orElse(null);
        if (nodes == null) {
            return of(settings.redisUrl().orElseThrow(), settings);
        }
        require(settings.redisUrl().isEmpty(), "Set cdilock.redis.url or cdilock.redis.nodes, not both");
        return of(RedisUrl.ofHosts(nodes), "cdilock.redis.nodes", settings);
    }

    static Destination of(String url, LockSettings settings) {
        return of(RedisUrl.parse(url), RedisUrl.NAME, settings);
    }

    private static Destination of(RedisUrl url, String source, LockSettings settings) {
        String master = master(url, settings);
        List<HostAndPort> seeds = Stream.of(url.hosts().split(",", -1))
                .map(host -> address(host.strip(), master == null ? 6379 : 26_379, source))
                .distinct()
                .toList();
        require(
                master != null || seeds.size() == 1 || url.database() == 0,
                source + " has several hosts, which means a Cluster, and a Cluster has only database 0");
        boolean tls = url.tls() || settings.redisTls();
        require(
                tls || settings.redisCaFile().isEmpty(),
                "cdilock.redis.ca-file is set and TLS is off. Start the URL with rediss, or set cdilock.redis.tls=true");
        SSLSocketFactory trust = settings.redisCaFile().map(CaFile::new).orElse(null);
        Login forSentinels = new Login(
                "cdilock.redis.sentinel.",
                settings.redisSentinelUsername().orElse(null),
                settings.redisSentinelPassword().orElse(null),
                settings.redisSentinelPasswordFile().orElse(null));
        require(
                master != null || forSentinels.isEmpty(),
                "A user or password for Sentinels is set, and no cdilock.redis.sentinel.master");
        return new Destination(
                seeds,
                new ClientConfig(login(url, settings), tls, trust, url.database(), url.clientName(), url.resp3()),
                master,
                new ClientConfig(forSentinels, tls, trust, 0, null, false));
    }

    private static @Nullable String master(RedisUrl url, LockSettings settings) {
        require(
                url.sentinel() || url.master() == null,
                RedisUrl.NAME + " names a master, so it must start with redis-sentinel:// or rediss-sentinel://");
        String master = either(
                "sentinel.master", url.master(), settings.redisSentinelMaster().orElse(null));
        require(master != null || !url.sentinel(), RedisUrl.NAME + " must end in the master's name, as in #mymaster");
        return master;
    }

    /** As in Lettuce, a lone word before the host is the password, unless a setting gives that. */
    private static Login login(RedisUrl url, LockSettings settings) {
        boolean hasFile = settings.redisPasswordFile().isPresent();
        String login = url.login() == null ? ":" : url.login();
        if (!login.contains(":")) {
            login = hasFile || settings.redisPassword().isPresent() ? login + ":" : ":" + login;
        }
        String[] parts = login.split(":", 2);
        require(
                !hasFile || parts[1].isEmpty(),
                RedisUrl.NAME + " has a password, and cdilock.redis.password-file is set too. Keep one");
        return new Login(
                "cdilock.redis.",
                either("username", parts[0], settings.redisUsername().orElse(null)),
                either("password", parts[1], settings.redisPassword().orElse(null)),
                settings.redisPasswordFile().orElse(null));
    }

    private static @Nullable String either(String key, @Nullable String inUrl, @Nullable String inSetting) {
        if (inUrl == null || inUrl.isEmpty()) {
            return inSetting;
        }
        require(
                inSetting == null || inSetting.equals(inUrl),
                RedisUrl.NAME + " and cdilock.redis." + key + " disagree. Keep one");
        return inUrl;
    }

    private static HostAndPort address(String text, int usualPort, String source) {
        Matcher host = HOST.matcher(text);
        require(host.matches(), source + " has no valid host; write host:port, with commas between several");
        int port = host.group(3) == null || host.group(3).isEmpty() ? usualPort : Integer.parseInt(host.group(3));
        require(port >= 1 && port <= 65_535, source + " has a port outside 1 to 65535");
        return new HostAndPort(host.group(1) != null ? host.group(1) : host.group(2), port);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
