package dev.cdilock.internal.redis;

import java.io.IOException;
import java.util.List;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.exceptions.JedisConnectionException;

/**
 * A Jedis connection that any thread can cut and that stays cut. Left alone, Jedis reopens a closed socket at the next
 * write, without the password or the database number.
 */
final class Wire {
    private final Connection connection;
    private volatile boolean cut;
    private int timeoutMillis = -1;

    Wire(Connection connection) {
        this.connection = connection;
    }

    void write(CommandArguments command) {
        requireOpen();
        connection.sendCommand(command);
    }

    /** Sends what was written, and sets how long a read may wait. */
    void flush(int timeoutMillis) {
        requireOpen();
        if (timeoutMillis != this.timeoutMillis) {
            connection.setSoTimeout(timeoutMillis);
            this.timeoutMillis = timeoutMillis;
        }
        connection.getMany(0);
    }

    /** Reads this many replies. An error reply is an exception in the list. */
    List<Object> read(int count) {
        return connection.getMany(count);
    }

    /** Reads one reply without touching the output, so that another thread may write meanwhile. */
    Object readPushed() {
        return connection.getUnflushedObject();
    }

    private void requireOpen() {
        if (cut) {
            cut();
            throw new JedisConnectionException("the connection was given up");
        }
    }

    /** Closes the socket, which ends a read or a write on another thread. */
    @SuppressWarnings("EmptyCatch") // a connection that fails to close is no less gone
    void cut() {
        cut = true;
        try {
            try {
                // Closing a TLS socket waits this long for the peer.
                connection.setSoTimeout(1);
            } finally {
                connection.forceDisconnect();
            }
        } catch (IOException | RuntimeException alreadyGone) {
        }
    }
}
