package dev.cdilock.testkit;

import java.io.IOException;
import java.net.Socket;

/** A connection whose sending and reading a test controls apart. */
final class Client implements AutoCloseable {
    private final Socket socket;
    private final FrameReader replies;

    Client(int port) throws IOException {
        socket = Ports.connect(port);
        socket.setSoTimeout(30_000);
        replies = new FrameReader(socket.getInputStream());
    }

    Client send(String... command) throws IOException {
        socket.getOutputStream().write(Frame.command(command).bytes());
        return this;
    }

    Object read() throws IOException {
        return replies.read().value();
    }

    Object call(String... command) throws IOException {
        return send(command).read();
    }

    boolean hasInput() throws IOException {
        return replies.hasMore() || socket.getInputStream().available() > 0;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
