package dev.cdilock.internal.redis.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.zip.CRC32;

/** The key layout, which is the same on every topology and in every release. */
public final class Keys {
    public static final int BUCKETS = 1_024;
    private static final String LOCK = "}:lock:";

    private final String prefix;

    /** Filled as buckets are used. Two threads may make the same entry, and the record publishes it safely. */
    private final Bucket[] buckets = new Bucket[BUCKETS];

    /** One lock's key, and its bucket's token counter. They share a Cluster slot. */
    public record Key(int bucket, Argument lock, Argument counter) {}

    private record Bucket(Argument lockPrefix, Argument counter) {}

    public Keys(String prefix) {
        this.prefix = prefix;
    }

    public Key of(String name) {
        byte[] spelled = name.getBytes(UTF_8);
        CRC32 crc = new CRC32();
        crc.update(spelled);
        int number = (int) (crc.getValue() % BUCKETS);
        Bucket bucket = bucket(number);
        byte[] start = bucket.lockPrefix().getRaw();
        byte[] key = Arrays.copyOf(start, start.length + spelled.length);
        System.arraycopy(spelled, 0, key, start.length, spelled.length);
        return new Key(number, new Argument(key), bucket.counter());
    }

    /** For a script whose one key says that the name's work is done. */
    public Key markOf(String name) {
        Key lock = of(name);
        return new Key(lock.bucket(), Argument.of(prefix + ":{" + lock.bucket() + "}:once:" + name), lock.counter());
    }

    /** For a script whose one key is the bucket's counter. */
    public Key counterOf(int number) {
        return new Key(number, bucket(number).counter(), bucket(number).counter());
    }

    /** The key that says which primary has the bucket, and until when that one recovers. */
    public Argument recordOf(int number) {
        return Argument.of(prefix + ":{" + number + "}:primary:");
    }

    /** The key that lists the nodes of the primary whose record is in the bucket. */
    public Argument rosterOf(int number) {
        return Argument.of(prefix + ":{" + number + "}:nodes:");
    }

    /** A key of the bucket that never exists, for commands that only test the server. */
    public Argument absentKeyOf(int number) {
        return Argument.of(prefix + ":{" + number + "}:check:");
    }

    private Bucket bucket(int number) {
        Bucket bucket = buckets[number];
        if (bucket == null) {
            String tagged = prefix + ":{" + number;
            bucket = new Bucket(Argument.of(tagged + LOCK), Argument.of(tagged + "}:token:"));
            buckets[number] = bucket;
        }
        return bucket;
    }

    public static String nameOf(String lockKey) {
        return lockKey.substring(lockKey.indexOf(LOCK) + LOCK.length());
    }

    public static int bucketOf(String lockKey) {
        return Integer.parseInt(lockKey, lockKey.indexOf('{') + 1, lockKey.indexOf('}'), 10);
    }

    public String allLocks() {
        return prefix + ":{*" + LOCK + "*";
    }

    public String channel(String nodeId) {
        return prefix + ":node:" + nodeId;
    }

    /** The pattern that an ACL needs for this channel and every other node's. */
    public static String channelsLike(String channel) {
        return channel.substring(0, channel.lastIndexOf(':')) + ":*";
    }
}
