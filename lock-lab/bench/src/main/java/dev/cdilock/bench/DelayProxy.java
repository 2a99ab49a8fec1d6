package dev.cdilock.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A process that adds latency and takes no bandwidth: 1 ms on each round trip, however many are under way.
 *
 * <p>Requests get all of the delay and replies none. Clients cannot tell that from half each way, since whatever one
 * hears, a published message too, follows from some request; and it halves the timers. One thread reads all sockets,
 * and one sends the requests in order of arrival.
 */
public final class DelayProxy {
    /** A millisecond, less about what the timer's slack and the extra hops add. The report gives the sum. */
    private static final long DELAY_NANOS = 800_000;

    private final BlockingQueue<Parcel> underWay = new LinkedBlockingQueue<>();
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(64 * 1024);
    private final InetSocketAddress redis;

    private DelayProxy(int redisPort) {
        redis = new InetSocketAddress(InetAddress.getLoopbackAddress(), redisPort);
    }

    /** Takes Redis's port, and prints its own. */
    public static void main(String[] arguments) throws IOException {
        Fork.endWithParent();
        DelayProxy proxy = new DelayProxy(Integer.parseInt(arguments[0]));
        Thread writer = new Thread(proxy::deliver, "writer");
        writer.setDaemon(true);
        writer.start();
        try (Selector selector = Selector.open();
                ServerSocketChannel listener = ServerSocketChannel.open()) {
            listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1024)
                    .configureBlocking(false);
            listener.register(selector, SelectionKey.OP_ACCEPT);
            System.out.println(listener.socket().getLocalPort());
            while (writer.isAlive()) {
                selector.select();
                for (SelectionKey key : selector.selectedKeys()) {
                    if (key.channel() == listener) {
                        proxy.link(listener.accept(), selector);
                    } else if (key.isValid()) {
                        proxy.collect(key);
                    }
                }
                selector.selectedKeys().clear();
            }
        }
    }

    private void link(SocketChannel client, Selector selector) throws IOException {
        SocketChannel server = SocketChannel.open(redis);
        watch(client, new Route(server, true), selector);
        watch(server, new Route(client, false), selector);
    }

    private static void watch(SocketChannel from, Route to, Selector selector) throws IOException {
        from.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
        from.register(selector, SelectionKey.OP_READ, to);
    }

    private void collect(SelectionKey key) throws IOException {
        int length;
        try {
            length = ((SocketChannel) key.channel()).read(buffer.clear());
        } catch (IOException reset) {
            length = -1;
        }
        ByteBuffer bytes = null;
        if (length < 0) {
            key.channel().close();
        } else {
            bytes = ByteBuffer.allocate(length).put(buffer.flip()).flip();
        }
        Route route = (Route) key.attachment();
        Parcel parcel = new Parcel(System.nanoTime() + DELAY_NANOS, route.to(), bytes);
        if (route.delayed()) {
            underWay.add(parcel);
        } else {
            parcel.hand();
        }
    }

    private void deliver() {
        try {
            while (true) {
                Parcel parcel = underWay.take();
                for (long left; (left = parcel.due() - System.nanoTime()) > 0; ) {
                    LockSupport.parkNanos(left);
                }
                parcel.hand();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private record Route(SocketChannel to, boolean delayed) {}

    /** @param bytes none for the end of the stream */
    private record Parcel(
            long due, SocketChannel to, @Nullable ByteBuffer bytes) {
        void hand() {
            try {
                if (bytes == null) {
                    to.close();
                    return;
                }
                to.write(bytes);
                while (bytes.hasRemaining()) {
                    LockSupport.parkNanos(DELAY_NANOS);
                    to.write(bytes);
                }
            } catch (IOException closed) {
                // The reader meets the end of this socket too, and closes the other.
            }
        }
    }
}
