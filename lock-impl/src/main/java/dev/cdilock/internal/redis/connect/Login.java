package dev.cdilock.internal.redis.connect;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.DefaultRedisCredentials;
import redis.clients.jedis.RedisCredentials;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** A user and a password. A password's file is read for each connection, so that it can be replaced. */
final class Login implements Supplier<RedisCredentials> {
    private final String keys;
    private final @Nullable String user;
    private final @Nullable String password;
    private final @Nullable Path file;

    /**
     * Throws an {@link IllegalArgumentException} if the parts do not go together, or the file cannot be read.
     *
     * @param keys what the names of the three settings start with
     */
    Login(String keys, @Nullable String user, @Nullable String password, @Nullable Path file) {
        this.keys = keys;
        this.user = user;
        this.password = password;
        this.file = file;
        if (password != null && file != null) {
            throw new IllegalArgumentException("Set " + keys + "password or " + keys + "password-file, not both");
        }
        if (file != null) {
            read(file);
        }
    }

    boolean isEmpty() {
        return user == null && password == null && file == null;
    }

    @Override
    public RedisCredentials get() {
        String secret;
        try {
            secret = file == null ? password : read(file);
        } catch (IllegalArgumentException unreadable) {
            // Jedis closes the socket only after an exception of its own.
            throw new JedisConnectionException(unreadable.getMessage(), unreadable);
        }
        // Jedis logs in only with a password, and a user who needs none accepts any.
        return new DefaultRedisCredentials(user, secret == null && user != null ? "" : secret);
    }

    /** Editors add a line end, and some a byte order mark. */
    private String read(Path path) {
        String text;
        try {
            text = Files.readString(path).replaceAll("\\A\uFEFF|[\r\n]+\\z", "");
        } catch (IOException e) {
            throw new IllegalArgumentException(keys + "password-file cannot be read as UTF-8 text: " + e, e);
        }
        if (text.lines().count() != 1) {
            throw new IllegalArgumentException(
                    keys + "password-file must hold the password alone, on one line: " + path);
        }
        return text;
    }
}
