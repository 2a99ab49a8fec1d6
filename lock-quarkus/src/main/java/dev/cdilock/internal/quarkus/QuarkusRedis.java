package dev.cdilock.internal.quarkus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.config.SettingsReader;
import jakarta.enterprise.inject.spi.DeploymentException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads the settings of Quarkus's default Redis client, for an application that gives the library none of its own. No
 * message repeats a host's URL, which may hold a password.
 *
 * @param config looks up a key of the application's configuration
 * @param written the same, with no expression expanded
 */
record QuarkusRedis(Function<String, Optional<String>> config, Function<String, Optional<String>> written) {
    private static final Pattern HOST = Pattern.compile("(?i)redis(s?)://(?:([^/]*)@)?([^/@?]+)(?:/(\\d*))?");

    /** @param login as the URL has it, or empty */
    private record Host(boolean tls, String login, String address, String database) {
        List<Object> allButAddress() {
            return List.of(tls, login, database);
        }
    }

    LockSettings addTo(LockSettings settings) {
        if (settings.redisUrl().isPresent() || settings.redisNodes().isPresent()) {
            return settings;
        }
        for (String own : List.of("cdilock.redis.url", "cdilock.redis.nodes")) {
            // Other nodes may have a value for it, and their locks would then be on another Redis.
            if (written.apply(own)
                    .filter(text -> !text.isBlank() && !text.endsWith(":}"))
                    .isPresent()) {
                throw new DeploymentException(own + " is set, but has no effect here: it refers to a ${...} that has no"
                        + " value, or a LockSettings bean hides it. Give it a value, or remove it.");
            }
        }
        List<Host> hosts = Stream.of(
                        get("hosts").orElseThrow(QuarkusRedis::noRedis).split(",", -1))
                .map(QuarkusRedis::parse)
                .toList();
        Host first = hosts.get(0);
        if (hosts.stream().anyMatch(host -> !host.allButAddress().equals(first.allButAddress()))) {
            throw refusal("quarkus.redis.hosts differ in their scheme, login or database");
        }
        String type = get("client-type").orElse("standalone").toLowerCase(Locale.ROOT);
        if (!Set.of("cluster", "sentinel").contains(type) && !(type.equals("standalone") && hosts.size() == 1)) {
            throw refusal("It cannot tell the primary from %d of quarkus.redis.hosts with the client-type %s"
                    .formatted(hosts.size(), type));
        }
        // With a named TLS configuration, Quarkus goes by the scheme alone.
        boolean tls = first.tls() || (get("tls-configuration-name").isEmpty() && isTlsEnabled());
        LockSettings found = settings.withRedisUrl((tls ? "rediss://" : "redis://")
                + hosts.stream().map(Host::address).collect(Collectors.joining(","))
                + "/" + first.database());
        if (type.equals("sentinel") && found.redisSentinelMaster().isEmpty()) {
            found = found.withRedisSentinelMaster(get("master-name").orElse("mymaster"));
        }
        if (tls && found.redisCaFile().isEmpty()) {
            found = caFile().map(found::withRedisCaFile).orElse(found);
        }
        found = withLogin(found, first.login(), type.equals("sentinel"));
        boolean hasPassword =
                found.redisPassword().isPresent() || found.redisPasswordFile().isPresent();
        if (!tls && hasPassword && get("tls-configuration-name").isPresent()) {
            throw new DeploymentException("quarkus.redis.tls-configuration-name has no effect on redis:// hosts, so the"
                    + " password would go in the clear. Start the hosts with rediss://, or remove that key.");
        }
        return found;
    }

    /** Quarkus's trust store, if that is one PEM file. It may also name several, or a resource. */
    private Optional<Path> caFile() {
        String key = get("tls-configuration-name")
                .map(name -> "quarkus.tls." + name + ".trust-store.pem.certs")
                .orElse("quarkus.redis.tls.trust-certificate-pem.certs");
        return config.apply(key).map(String::strip).map(Path::of).filter(Files::isRegularFile);
    }

    /** A flag that is misread as false would send the password in the clear. */
    private boolean isTlsEnabled() {
        return SettingsReader.flag(
                "quarkus.redis.tls.enabled", get("tls.enabled").orElse("false"));
    }

    /** The library's own credentials win. Quarkus gives Sentinels the same ones as the primary, and ignores a login with no colon. */
    private LockSettings withLogin(LockSettings settings, String login, boolean sentinel) {
        int colon = login.indexOf(':');
        // A proxy may know no users, and refuse even the name "default".
        Optional<String> user = colon > 0 ? Optional.of(decode(login.substring(0, colon))) : Optional.empty();
        String password = Optional.of(colon < 0 ? "" : decode(login.substring(colon + 1)))
                .filter(text -> !text.isEmpty())
                .or(() -> config.apply("quarkus.redis.password").filter(text -> !text.isBlank()))
                .orElse(null);
        if (password == null) {
            return settings;
        }
        LockSettings result = settings;
        if (settings.redisPassword().isEmpty() && settings.redisPasswordFile().isEmpty()) {
            result = settings.redisUsername()
                    .or(() -> user)
                    .map(result::withRedisUsername)
                    .orElse(result)
                    .withRedisPassword(password);
        }
        if (sentinel
                && settings.redisSentinelPassword().isEmpty()
                && settings.redisSentinelPasswordFile().isEmpty()) {
            result = settings.redisSentinelUsername()
                    .or(() -> user)
                    .map(result::withRedisSentinelUsername)
                    .orElse(result)
                    .withRedisSentinelPassword(password);
        }
        return result;
    }

    private static Host parse(String url) {
        Matcher host = HOST.matcher(url.strip());
        if (!host.matches()) {
            throw refusal("One of quarkus.redis.hosts is not of the form redis://user:password@host:port/database");
        }
        // Unlike the library, Quarkus gives a Sentinel the usual port of a primary.
        String address = host.group(3).matches(".*:\\d+") ? host.group(3) : host.group(3) + ":6379";
        return new Host(
                !host.group(1).isEmpty(),
                Objects.requireNonNullElse(host.group(2), ""),
                address,
                Objects.requireNonNullElse(host.group(4), ""));
    }

    /** As in Quarkus's client, a plus sign is a space. */
    @SuppressWarnings("UnusedException") // The cause quotes a part of the password.
    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw refusal("The login in quarkus.redis.hosts has a % that starts no code");
        }
    }

    private Optional<String> get(String key) {
        return config.apply("quarkus.redis." + key).map(String::strip).filter(value -> !value.isEmpty());
    }

    private static DeploymentException noRedis() {
        return new DeploymentException("cdi-lock found no Redis. Set quarkus.redis.hosts or cdilock.redis.url, or add a"
                + " producer, such as @Produces @Singleton JedisPool pool() { ... }. A producer that has a qualifier of"
                + " its own also needs @LockRedis.");
    }

    private static DeploymentException refusal(String why) {
        return new DeploymentException("cdi-lock cannot use Quarkus's Redis. " + why + ". Set cdilock.redis.url.");
    }
}
