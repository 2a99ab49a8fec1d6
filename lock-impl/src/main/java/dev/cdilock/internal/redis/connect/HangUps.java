package dev.cdilock.internal.redis.connect;

import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** Some proxies refuse a command by hanging up. One whose Redis is down hangs up on {@code PING} too. */
public final class HangUps {
    private HangUps() {}

    /** Tells whether a new connection answers until it is sent the command. It blocks. */
    public static boolean follow(CommandArguments command, Topology topology, HostAndPort address, Limits limits) {
        RedisConnection trial = null;
        boolean hasAnswered = false;
        try {
            trial = new RedisConnection(topology.connect(address));
            trial.exchange(new CommandArguments(Command.PING), limits.timeoutMillis());
            hasAnswered = true;
            trial.exchange(command, limits.timeoutMillis());
            return false;
        } catch (Exception e) {
            return hasAnswered && e instanceof JedisConnectionException && !Errors.isTimeout(e);
        } finally {
            if (trial != null) {
                trial.cut();
            }
        }
    }
}
