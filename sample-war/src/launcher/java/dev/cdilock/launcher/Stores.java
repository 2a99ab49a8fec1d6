package dev.cdilock.launcher;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Optional;
import java.util.logging.LogManager;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.Driver;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/**
 * The Redis and the database that all nodes share.
 *
 * @param restartUrl that of the {@link RestartButton}, if both stores are the launcher's own
 */
record Stores(URI redis, String jdbcUrl, Optional<URI> restartUrl) {
    /** H2 2.2 can answer a query with a result from before the last commit, which loses an update under any lock. */
    private static final String EXACT_H2 = ";OPTIMIZE_REUSE_RESULTS=0";

    /** Checks both and makes them ready, once, so that the nodes have nothing to race for. */
    void prepare(Path schema) throws IOException {
        LogManager.getLogManager().reset(); // PostgreSQL's driver logs a URL that it cannot parse, password and all.
        try (Jedis client = new Jedis(redis)) {
            client.del("dishes"); // It may be the cache of another run's database.
        } catch (JedisException e) {
            throw new LaunchException("Cannot use Redis at " + redis.getHost() + ":" + redis.getPort() + ":", e);
        }
        DriverManager.setLoginTimeout(10);
        try (Connection connection = DriverManager.getConnection(jdbcUrl);
                Statement statement = connection.createStatement()) {
            statement.execute(Files.readString(schema));
        } catch (SQLException e) {
            throw new LaunchException("Cannot use the database:", e);
        }
    }

    boolean isPostgres() {
        return jdbcUrl.startsWith("jdbc:postgresql:");
    }

    /** How a node learns of them. Unlike a command line, an environment is hidden from other users. */
    Map<String, String> environment() {
        return Map.of(
                "SAMPLE_REDIS_URL", redis.toString(),
                "SAMPLE_RESTART_URL", restartUrl.map(URI::toString).orElse(""),
                "SAMPLE_JDBC_URL", isPostgres() ? jdbcUrl : jdbcUrl + EXACT_H2,
                "SAMPLE_JDBC_USER", parameter("user").orElse(isPostgres() ? System.getProperty("user.name") : ""),
                "SAMPLE_JDBC_PASSWORD", parameter("password").orElse(""),
                "SAMPLE_JDBC_CLASS",
                        isPostgres() ? "org.postgresql.ds.PGSimpleDataSource" : "org.h2.jdbcx.JdbcDataSource");
    }

    /** A data source wants the login apart from the URL. */
    private Optional<String> parameter(String name) {
        if (isPostgres()) {
            return Optional.ofNullable(Driver.parseURL(jdbcUrl, null)).map(parsed -> parsed.getProperty(name));
        }
        Matcher found = Pattern.compile("(?i);" + name + "=([^;]*)").matcher(jdbcUrl);
        return found.find() ? Optional.of(found.group(1)) : Optional.empty();
    }
}
