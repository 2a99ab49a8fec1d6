package dev.cdilock;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A node's settings. Produce one as a bean, or give it to the builder. Immutable: each {@code with} method returns a
 * copy, or throws an {@link IllegalArgumentException} that names the setting.
 */
public final class LockSettings {
    private static final Duration LONGEST = Duration.ofDays(365);

    private final Values values;

    private LockSettings(Values values) {
        this.values = values;
    }

    /** Returns the settings of a node on which nothing is set. */
    public static LockSettings defaults() {
        return new LockSettings(new Values());
    }

    /** {@code cdilock.prefix}: starts every key and channel. Nodes with the same prefix share locks. */
    public LockSettings withPrefix(String prefix) {
        require(prefix.matches("[A-Za-z0-9_.:-]{1,100}"), "prefix", "1 to 100 letters, digits or _ . : -");
        return with(copy -> copy.prefix = prefix);
    }

    /** {@code cdilock.max-wait}: how long a request waits unless it says otherwise. */
    public LockSettings withMaxWait(Duration maxWait) {
        require(within(maxWait, 0, LONGEST), "max-wait", "from 0 to 365 days");
        return with(copy -> copy.maxWait = maxWait);
    }

    /** {@code cdilock.lease}: a request's lease unless it says otherwise. */
    public LockSettings withLease(Duration lease) {
        require(within(lease, 100, LONGEST), "lease", "from 100 ms to 365 days");
        return with(copy -> copy.lease = lease);
    }

    /** {@code cdilock.grace}: how long past {@code maxWait} an acquire may wait for Redis to answer. */
    public LockSettings withGrace(Duration grace) {
        require(within(grace, 100, Duration.ofMinutes(1)), "grace", "from 100 ms to 1 minute");
        return with(copy -> copy.grace = grace);
    }

    /** {@code cdilock.shutdown-wait}: how long a stop waits for running bodies and leaders. */
    public LockSettings withShutdownWait(Duration shutdownWait) {
        require(within(shutdownWait, 0, LONGEST), "shutdown-wait", "from 0 to 365 days");
        return with(copy -> copy.shutdownWait = shutdownWait);
    }

    /**
     * {@code cdilock.max-outage-wait}: how long a call waits once this node knows that Redis is away. Zero fails it at
     * once. It never lengthens the call's own {@code maxWait}.
     */
    public LockSettings withMaxOutageWait(Duration maxOutageWait) {
        require(within(maxOutageWait, 0, LONGEST), "max-outage-wait", "from 0 to 365 days");
        return with(copy -> copy.maxOutageWait = maxOutageWait);
    }

    /** {@code cdilock.replica-acks}: how many replicas must have a grant or renewal before it counts. */
    public LockSettings withReplicaAcks(int replicaAcks) {
        require(replicaAcks >= 0, "replica-acks", "0 or more");
        return with(copy -> copy.replicaAcks = replicaAcks);
    }

    /** {@code cdilock.recovery-window}: how long a new primary makes no new grant. Zero turns recovery off. */
    public LockSettings withRecoveryWindow(Duration recoveryWindow) {
        boolean isValid = recoveryWindow.isZero() || within(recoveryWindow, 100, LONGEST);
        require(isValid, "recovery-window", "0, or from 100 ms to 365 days");
        return with(copy -> copy.recoveryWindow = recoveryWindow);
    }

    /** {@code cdilock.strict-recovery}: whether recovery also covers a holder that cannot reach the new primary. */
    public LockSettings withStrictRecovery(boolean strictRecovery) {
        return with(copy -> copy.strictRecovery = strictRecovery);
    }

    /** {@code cdilock.allow-eviction}: whether to accept a Redis that may evict a held lock, and so admit a second holder. */
    public LockSettings withAllowEviction(boolean allowEviction) {
        return with(copy -> copy.allowEviction = allowEviction);
    }

    /**
     * {@code cdilock.background-release}: whether a release returns before Redis has answered. Its caller then does not
     * learn of a loss that only the release would find, and another node may see the lock as busy a little longer.
     */
    public LockSettings withBackgroundRelease(boolean backgroundRelease) {
        return with(copy -> copy.backgroundRelease = backgroundRelease);
    }

    /** {@code cdilock.max-waiters}: how many callers may wait for one name in this node. */
    public LockSettings withMaxWaiters(int maxWaiters) {
        require(maxWaiters >= 1, "max-waiters", "1 or more");
        return with(copy -> copy.maxWaiters = maxWaiters);
    }

    /** {@code cdilock.node-name}: what people see as this node's name. It need not be unique. */
    public LockSettings withNodeName(String nodeName) {
        require(nodeName.matches("\\p{Graph}{1,100}"), "node-name", "1 to 100 ASCII characters with no spaces");
        return with(copy -> copy.nodeName = nodeName);
    }

    /** {@code cdilock.readiness}: whether the MicroProfile readiness check follows Redis. */
    public LockSettings withReadiness(boolean readiness) {
        return with(copy -> copy.readiness = readiness);
    }

    /** {@code cdilock.redis.url}: the Redis of a CDI application that produces no pool or client. */
    public LockSettings withRedisUrl(String redisUrl) {
        Objects.requireNonNull(redisUrl, "cdilock.redis.url");
        return with(copy -> copy.redisUrl = redisUrl);
    }

    /** {@code cdilock.redis.nodes}: the hosts, as {@code host:port,host:port}, in place of a URL. */
    public LockSettings withRedisNodes(String nodes) {
        require(!nodes.isBlank(), "redis.nodes", "more than spaces");
        return with(copy -> copy.redisNodes = nodes);
    }

    /** {@code cdilock.redis.tls}: whether to use TLS even if the URL does not say so. */
    public LockSettings withRedisTls(boolean tls) {
        return with(copy -> copy.redisTls = tls);
    }

    /** {@code cdilock.redis.ca-file}: a PEM file of the certificates to trust, in place of the JVM's. */
    public LockSettings withRedisCaFile(Path caFile) {
        Objects.requireNonNull(caFile, "cdilock.redis.ca-file");
        return with(copy -> copy.redisCaFile = caFile);
    }

    /** {@code cdilock.redis.username}: the ACL user. */
    public LockSettings withRedisUsername(String username) {
        require(!username.isBlank(), "redis.username", "more than spaces");
        return with(copy -> copy.redisUsername = username);
    }

    /** {@code cdilock.redis.password}: the password, with no percent-encoding. */
    public LockSettings withRedisPassword(String password) {
        require(!password.isBlank(), "redis.password", "more than spaces");
        return with(copy -> copy.redisPassword = password);
    }

    /** {@code cdilock.redis.password-file}: a file that holds the password. It is read for each new connection. */
    public LockSettings withRedisPasswordFile(Path passwordFile) {
        Objects.requireNonNull(passwordFile, "cdilock.redis.password-file");
        return with(copy -> copy.redisPasswordFile = passwordFile);
    }

    /** {@code cdilock.redis.sentinel.master}: the name under which the hosts, as Sentinels, know the primary. */
    public LockSettings withRedisSentinelMaster(String sentinelMaster) {
        require(!sentinelMaster.isBlank(), "redis.sentinel.master", "more than spaces");
        return with(copy -> copy.redisSentinelMaster = sentinelMaster);
    }

    /** {@code cdilock.redis.sentinel.username}: the ACL user on the Sentinels. */
    public LockSettings withRedisSentinelUsername(String sentinelUsername) {
        require(!sentinelUsername.isBlank(), "redis.sentinel.username", "more than spaces");
        return with(copy -> copy.redisSentinelUsername = sentinelUsername);
    }

    /** {@code cdilock.redis.sentinel.password}: the password of the Sentinels. */
    public LockSettings withRedisSentinelPassword(String sentinelPassword) {
        require(!sentinelPassword.isBlank(), "redis.sentinel.password", "more than spaces");
        return with(copy -> copy.redisSentinelPassword = sentinelPassword);
    }

    /** {@code cdilock.redis.sentinel.password-file}: a file that holds the password of the Sentinels. */
    public LockSettings withRedisSentinelPasswordFile(Path sentinelPasswordFile) {
        Objects.requireNonNull(sentinelPasswordFile, "cdilock.redis.sentinel.password-file");
        return with(copy -> copy.redisSentinelPasswordFile = sentinelPasswordFile);
    }

    /** {@code cdilock.guards-database}: false if no lock of this application {@linkplain Locked#guardsDatabase guards its database}. */
    public LockSettings withGuardsDatabase(boolean guardsDatabase) {
        return with(copy -> copy.guardsDatabase = guardsDatabase);
    }

    /** {@code cdilock.fence.data-source}: the JNDI name of the fence's data source, in place of a {@link LockFence} bean. */
    public LockSettings withFenceDataSource(String jndiName) {
        require(
                !jndiName.isBlank() && !jndiName.startsWith("jdbc:"),
                "fence.data-source",
                "a JNDI name such as java:app/jdbc/shop, and not a JDBC URL");
        return with(copy -> copy.fenceDataSource = jndiName);
    }

    /** Defaults to {@code cdilock}. */
    public String prefix() {
        return values.prefix;
    }

    /** Defaults to 10 s. */
    public Duration maxWait() {
        return values.maxWait;
    }

    /** Defaults to 10 s. */
    public Duration lease() {
        return values.lease;
    }

    /** Defaults to 1 s. */
    public Duration grace() {
        return values.grace;
    }

    /** Defaults to 20 s. */
    public Duration shutdownWait() {
        return values.shutdownWait;
    }

    /** Empty by default, and a call then waits through an outage for its own {@code maxWait}. */
    public Optional<Duration> maxOutageWait() {
        return Optional.ofNullable(values.maxOutageWait);
    }

    /** Defaults to 0. */
    public int replicaAcks() {
        return values.replicaAcks;
    }

    /** Defaults to 2 s, and with strict recovery to the {@linkplain #lease lease}. */
    public Duration recoveryWindow() {
        Duration given = values.recoveryWindow;
        return given != null ? given : values.strictRecovery ? values.lease : Duration.ofSeconds(2);
    }

    /** Defaults to false. */
    public boolean strictRecovery() {
        return values.strictRecovery;
    }

    /** Defaults to false. */
    public boolean allowEviction() {
        return values.allowEviction;
    }

    /** Defaults to false. */
    public boolean backgroundRelease() {
        return values.backgroundRelease;
    }

    /** Defaults to 1,000. */
    public int maxWaiters() {
        return values.maxWaiters;
    }

    /** Empty by default, and the node is then called {@code pid@host}. */
    public Optional<String> nodeName() {
        return Optional.ofNullable(values.nodeName);
    }

    /** Defaults to true. */
    public boolean readiness() {
        return values.readiness;
    }

    /** Empty by default. */
    public Optional<String> redisUrl() {
        return Optional.ofNullable(values.redisUrl);
    }

    /** Empty by default. */
    public Optional<String> redisNodes() {
        return Optional.ofNullable(values.redisNodes);
    }

    /** Defaults to false. */
    public boolean redisTls() {
        return values.redisTls;
    }

    /** Empty by default. */
    public Optional<Path> redisCaFile() {
        return Optional.ofNullable(values.redisCaFile);
    }

    /** Empty by default. */
    public Optional<String> redisUsername() {
        return Optional.ofNullable(values.redisUsername);
    }

    /** Empty by default. */
    public Optional<String> redisPassword() {
        return Optional.ofNullable(values.redisPassword);
    }

    /** Empty by default. */
    public Optional<Path> redisPasswordFile() {
        return Optional.ofNullable(values.redisPasswordFile);
    }

    /** Empty by default. */
    public Optional<String> redisSentinelMaster() {
        return Optional.ofNullable(values.redisSentinelMaster);
    }

    /** Empty by default. */
    public Optional<String> redisSentinelUsername() {
        return Optional.ofNullable(values.redisSentinelUsername);
    }

    /** Empty by default. */
    public Optional<String> redisSentinelPassword() {
        return Optional.ofNullable(values.redisSentinelPassword);
    }

    /** Empty by default. */
    public Optional<Path> redisSentinelPasswordFile() {
        return Optional.ofNullable(values.redisSentinelPasswordFile);
    }

    /** Defaults to true. */
    public boolean guardsDatabase() {
        return values.guardsDatabase;
    }

    /** Empty by default. */
    public Optional<String> fenceDataSource() {
        return Optional.ofNullable(values.fenceDataSource);
    }

    private LockSettings with(Consumer<Values> change) {
        Values copy = values.copy();
        change.accept(copy);
        return new LockSettings(copy);
    }

    private static boolean within(Duration value, long leastMillis, Duration most) {
        return value.compareTo(Duration.ofMillis(leastMillis)) >= 0 && value.compareTo(most) <= 0;
    }

    private static void require(boolean holds, String setting, String expected) {
        if (!holds) {
            throw new IllegalArgumentException("cdilock." + setting + " must be " + expected);
        }
    }

    /** Changed only before the final field of a {@code LockSettings} publishes it. */
    private static final class Values {
        String prefix = "cdilock";
        Duration maxWait = Duration.ofSeconds(10);
        Duration lease = Duration.ofSeconds(10);
        Duration grace = Duration.ofSeconds(1);
        Duration shutdownWait = Duration.ofSeconds(20);
        int replicaAcks;
        boolean strictRecovery;
        boolean allowEviction;
        boolean backgroundRelease;
        int maxWaiters = 1_000;
        boolean readiness = true;
        boolean guardsDatabase = true;

        @Nullable
        Duration recoveryWindow;

        @Nullable
        Duration maxOutageWait;

        @Nullable
        String nodeName;

        @Nullable
        String redisUrl;

        @Nullable
        String redisNodes;

        boolean redisTls;

        @Nullable
        Path redisCaFile;

        @Nullable
        String redisUsername;

        @Nullable
        String redisPassword;

        @Nullable
        Path redisPasswordFile;

        @Nullable
        String redisSentinelMaster;

        @Nullable
        String redisSentinelUsername;

        @Nullable
        String redisSentinelPassword;

        @Nullable
        Path redisSentinelPasswordFile;

        @Nullable
        String fenceDataSource;

        Values copy() {
            Values copy = new Values();
            copy.prefix = prefix;
            copy.maxWait = maxWait;
            copy.lease = lease;
            copy.grace = grace;
            copy.shutdownWait = shutdownWait;
            copy.maxOutageWait = maxOutageWait;
            copy.replicaAcks = replicaAcks;
            copy.recoveryWindow = recoveryWindow;
            copy.strictRecovery = strictRecovery;
            copy.allowEviction = allowEviction;
            copy.backgroundRelease = backgroundRelease;
            copy.maxWaiters = maxWaiters;
            copy.readiness = readiness;
            copy.guardsDatabase = guardsDatabase;
            copy.nodeName = nodeName;
            copy.redisUrl = redisUrl;
            copy.redisNodes = redisNodes;
            copy.redisTls = redisTls;
            copy.redisCaFile = redisCaFile;
            copy.redisUsername = redisUsername;
            copy.redisPassword = redisPassword;
            copy.redisPasswordFile = redisPasswordFile;
            copy.redisSentinelMaster = redisSentinelMaster;
            copy.redisSentinelUsername = redisSentinelUsername;
            copy.redisSentinelPassword = redisSentinelPassword;
            copy.redisSentinelPasswordFile = redisSentinelPasswordFile;
            copy.fenceDataSource = fenceDataSource;
            return copy;
        }
    }
}
