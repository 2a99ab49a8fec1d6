package dev.cdilock.testkit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Finds free loopback ports. They lie below the range that systems give to outgoing connections, which could otherwise
 * take a port while its server is down for a restart.
 */
final class Ports {
    static final String HOST = "127.0.0.1";

    private static final int FIRST = 12_000;
    private static final int CLUSTER_BUS_OFFSET = 10_000;

    private Ports() {}

    /** Returns a port that is free now, as is the port of a cluster bus next to it. */
    static int free() {
        for (int attempt = 0; attempt < 1_000; attempt++) {
            int port = FIRST + ThreadLocalRandom.current().nextInt(CLUSTER_BUS_OFFSET);
            if (isFree(port) && isFree(port + CLUSTER_BUS_OFFSET)) {
                return port;
            }
        }
        throw new IllegalStateException("Found no free port on " + HOST);
    }

    static ServerSocket listen(int port) throws IOException {
        ServerSocket socket = new ServerSocket();
        try {
            socket.bind(new InetSocketAddress(address(), port), 512);
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    static Socket connect(int port) throws IOException {
        return new Socket(address(), port);
    }

    private static InetAddress address() throws IOException {
        return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    }

    private static boolean isFree(int port) {
        try {
            listen(port).close();
            return true;
        } catch (IOException taken) {
            return false;
        }
    }
}
