package dev.cdilock.internal.redis.connect;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.RedisCredentials;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * A Jedis connection that any thread can cut and that stays cut. Left alone, Jedis reopens a closed socket at the next
 * write, without the password or the database number.
 */
public final class RedisConnection {
    private final Connection connection;
    private volatile boolean cut;
    private int timeoutMillis = -1;

    public RedisConnection(Connection connection) {
        this.connection = connection;
    }

    public void write(CommandArguments command) {
        requireOpen();
        connection.sendCommand(command);
    }

    public void flush() {
        requireOpen();
        connection.getMany(0);
    }

    /** Makes one round trip. An error reply is thrown. */
    public Object exchange(CommandArguments command, int timeoutMillis) {
        write(command);
        flush();
        return readOne(timeoutMillis);
    }

    /** Reads this many replies, all within the one timeout. An error reply is an exception in the list. */
    public List<Object> read(int count, int timeoutMillis) {
        List<Object> replies = new ArrayList<>(count);
        long start = System.nanoTime();
        while (replies.size() < count) {
            long spent = replies.isEmpty() ? 0 : NANOSECONDS.toMillis(System.nanoTime() - start);
            try {
                replies.add(readOne((int) Math.max(1, timeoutMillis - spent)));
            } catch (JedisDataException error) {
                replies.add(error);
            }
        }
        return replies;
    }

    /** Reads one reply without touching the output, so that another thread may write meanwhile. */
    public Object readOne(int timeoutMillis) {
        if (timeoutMillis != this.timeoutMillis) {
            connection.setSoTimeout(timeoutMillis);
            this.timeoutMillis = timeoutMillis;
        }
        return connection.getUnflushedObject();
    }

    /** Returns, once, the {@code AUTH} for an access token that the application's client has renewed. For any thread. */
    @Nullable
    public CommandArguments takeRenewedLogin() {
        RedisCredentials renewed = JedisInternals.takeRenewedCredentials(connection);
        if (renewed == null || renewed.getPassword() == null) {
            return null;
        }
        CommandArguments auth = new CommandArguments(Command.AUTH);
        if (renewed.getUser() != null) {
            auth.add(renewed.getUser());
        }
        return auth.add(new String(renewed.getPassword()));
    }

    private void requireOpen() {
        if (cut) {
            cut();
            throw new JedisConnectionException("the connection was given up");
        }
    }

    /** Closes the socket, which ends a read or a write on another thread. */
    @SuppressWarnings("EmptyCatch") // a connection that fails to close is no less gone
    public void cut() {
        cut = true;
        try {
            try {
                // Closing a TLS socket waits this long for the peer.
                connection.setSoTimeout(1);
            } finally {
                JedisInternals.closeSocket(connection);
            }
        } catch (IOException | RuntimeException alreadyGone) {
        }
    }
}
