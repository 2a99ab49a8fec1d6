package dev.cdilock.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import redis.clients.jedis.args.Rawable;

/** A command's argument. Jedis's own wrapper copies the bytes. */
final class Raw implements Rawable {
    private static final Raw[] SMALL = {of("0"), of("1"), of("2")};

    private final byte[] bytes;

    Raw(byte[] bytes) {
        this.bytes = bytes;
    }

    static Raw of(String text) {
        return new Raw(text.getBytes(UTF_8));
    }

    static Raw of(long number) {
        return number >= 0 && number < SMALL.length ? SMALL[(int) number] : of(Long.toString(number));
    }

    /** Reads a string in a reply. */
    static String text(@Nullable Object reply) {
        return reply instanceof byte[] bytes ? new String(bytes, UTF_8) : String.valueOf(reply);
    }

    @Override
    public byte[] getRaw() {
        return bytes;
    }
}
