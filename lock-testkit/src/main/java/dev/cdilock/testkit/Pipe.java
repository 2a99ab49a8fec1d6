package dev.cdilock.testkit;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a proxied connection. As with TCP, messages and the end of the stream arrive in order, so one that is
 * held back holds back all behind it.
 *
 * <p>One thread sends. It writes by itself while nothing is in the way; otherwise it queues for a second thread, which
 * removes an item only after writing it. So an empty queue means that the sender has the socket to itself.
 */
final class Pipe {
    /** The delay of a black hole. */
    static final long FOR_EVER = Long.MAX_VALUE;

    /** A null frame ends the stream. */
    private record Item(@Nullable Frame frame, @Nullable Trap heldBy, long sentAt) {}

    private final Socket socket;
    private final OutputStream out;
    private final LongSupplier delayNanos;
    private final Runnable end;
    private final Queue<Item> queue = new ConcurrentLinkedQueue<>();
    private volatile @Nullable Thread writer;

    Pipe(Socket socket, LongSupplier delayNanos, Runnable end) throws IOException {
        this.socket = socket;
        this.out = new BufferedOutputStream(socket.getOutputStream(), 16 * 1024);
        this.delayNanos = delayNanos;
        this.end = end;
    }

    /** With {@code more}, another message follows at once and may share this one's packet. */
    void send(@Nullable Frame frame, @Nullable Trap heldBy, boolean more) {
        Item item = new Item(frame, heldBy, System.nanoTime());
        boolean first = queue.isEmpty();
        if (first && remainingNanos(item) <= 0) {
            write(item, !more);
            return;
        }
        if (first) {
            flush();
        }
        queue.add(item);
        if (writer == null) {
            writer = FaultProxy.daemon("delay", this::drain);
        }
        wake();
    }

    void finish() {
        send(null, null, false);
    }

    /** Call after anything that may let a queued message through, and after closing the socket. */
    void wake() {
        LockSupport.unpark(writer);
    }

    private void drain() {
        while (!socket.isClosed()) {
            Item item = queue.peek();
            long remaining = item == null ? FOR_EVER : remainingNanos(item);
            if (item != null && remaining <= 0) {
                write(item, true);
                queue.remove();
            } else {
                LockSupport.parkNanos(Math.min(remaining, 1_000_000_000L));
            }
        }
    }

    private long remainingNanos(Item item) {
        Trap trap = item.heldBy();
        if (trap != null && !trap.isReleased()) {
            return FOR_EVER;
        }
        return delayNanos.getAsLong() - (System.nanoTime() - item.sentAt());
    }

    private void write(Item item, boolean flush) {
        Frame frame = item.frame();
        if (frame == null) {
            flush();
            end.run();
            return;
        }
        try {
            out.write(frame.bytes());
        } catch (IOException peerIsGone) {
            return; // the thread that reads this socket fails too, and ends the connection
        }
        if (flush) {
            flush();
        }
    }

    private void flush() {
        try {
            out.flush();
        } catch (IOException peerIsGone) {
            // the thread that reads this socket fails too, and ends the connection
        }
    }
}
