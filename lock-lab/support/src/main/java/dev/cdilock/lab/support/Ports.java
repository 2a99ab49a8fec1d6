package dev.cdilock.lab.support;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/**
 * Free loopback ports, for servers that bind many seconds after their port is chosen. Nobody else picks one meanwhile:
 * they lie below those of outgoing connections and of the test kit's Redis, and each is reserved until this JVM ends,
 * by a lock on its byte of a file.
 */
public final class Ports {
    private static final int FIRST = 10_000;
    private static final int END = 12_000;
    private static final FileChannel RESERVATIONS = openReservations();

    private static int next = ThreadLocalRandom.current().nextInt(FIRST, (FIRST + END) / 2);

    private Ports() {}

    public static int free() {
        return freeInARow(1);
    }

    /** Returns the first of that many. */
    public static synchronized int freeInARow(int count) {
        while (next + count <= END) {
            int first = next;
            next += count;
            if (IntStream.range(first, next).allMatch(Ports::reserve)) {
                return first;
            }
        }
        throw new IllegalStateException("No free port is left below " + END);
    }

    private static boolean reserve(int port) {
        try {
            // Reserved first, so that the probe cannot get in the way of another JVM's server.
            if (RESERVATIONS.tryLock(port, 1, false) == null) {
                return false;
            }
            new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
            return true;
        } catch (IOException taken) {
            return false;
        }
    }

    private static FileChannel openReservations() {
        Path file = Path.of(System.getProperty("java.io.tmpdir"), "cdilock-ports-" + System.getProperty("user.name"));
        try {
            return FileChannel.open(file, CREATE, WRITE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
