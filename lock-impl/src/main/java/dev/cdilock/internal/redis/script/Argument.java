package dev.cdilock.internal.redis.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import redis.clients.jedis.args.Rawable;

/** A command's argument. Jedis's own wrapper copies the bytes. */
public final class Argument implements Rawable {
    private static final Argument[] SMALL = {of("0"), of("1"), of("2")};

    private volatile byte[] bytes;

    Argument(byte[] bytes) {
        this.bytes = bytes;
    }

    public static Argument of(String text) {
        return new Argument(text.getBytes(UTF_8));
    }

    public static Argument of(long number) {
        return number >= 0 && number < SMALL.length ? SMALL[(int) number] : of(Long.toString(number));
    }

    /** Changes it in every call that is not sent yet. Only for an argument that was made to be changed. */
    public void set(String text) {
        bytes = text.getBytes(UTF_8);
    }

    @Override
    public byte[] getRaw() {
        return bytes;
    }
}
