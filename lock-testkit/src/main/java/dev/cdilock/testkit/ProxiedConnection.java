package dev.cdilock.testkit;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;

/** One client's connection through a {@link FaultProxy}. Its faults add to those of the whole proxy. Thread-safe. */
public final class ProxiedConnection {
    /** Sent in place of a command that is to fail, so that the error keeps its place among the replies. */
    private static final Frame STAND_IN = Frame.command("PING");

    private final FaultProxy proxy;
    private final Socket client;
    private final Socket server;
    private final Pipe requests;
    private final Pipe replies;
    private final Conversation conversation = new Conversation();
    private volatile boolean blackHoled;
    private volatile long delayNanos;
    private volatile boolean repliesEnded;

    ProxiedConnection(FaultProxy proxy, Socket client, Socket server) throws IOException {
        this.proxy = proxy;
        this.client = client;
        this.server = server;
        client.setTcpNoDelay(true);
        server.setTcpNoDelay(true);
        requests = new Pipe(server, () -> isSilent() ? Pipe.FOR_EVER : 0, this::endRequests);
        replies = new Pipe(client, () -> isSilent() ? Pipe.FOR_EVER : delayNanos + proxy.delayNanos(), this::abort);
    }

    /** Tells whether the client has sent a command of this name, in any case, on this connection. */
    public boolean hasSent(String commandName) {
        return conversation.hasSent(commandName);
    }

    /** Closes the client's end. Requests that are held back still reach Redis when they are let through. */
    public void cut() {
        FaultProxy.closeQuietly(client);
    }

    /** Like {@link FaultProxy#blackHole}, for this connection. */
    public void blackHole() {
        blackHoled = true;
    }

    /** Like {@link FaultProxy#delay}, for this connection. */
    public void delay(Duration delay) {
        delayNanos = FaultProxy.nanosOf(delay);
        wake();
    }

    /** Ends this connection's own black hole and delay. */
    public void heal() {
        blackHoled = false;
        delay(Duration.ZERO);
    }

    void start() {
        FaultProxy.daemon("requests", this::passRequests);
        FaultProxy.daemon("replies", this::passReplies);
    }

    boolean isOpen() {
        return !client.isClosed();
    }

    void wake() {
        requests.wake();
        replies.wake();
    }

    void abort() {
        cut();
        FaultProxy.closeQuietly(server);
        wake();
        proxy.forget(this);
    }

    private boolean isSilent() {
        return blackHoled || proxy.isBlackHoled();
    }

    private void passRequests() {
        try {
            FrameReader reader = new FrameReader(client.getInputStream());
            while (true) {
                Frame request = reader.read();
                List<String> command = request.words();
                if (command.isEmpty()) {
                    throw new IOException("Not a command");
                }
                Trap trap = proxy.inspect(command);
                conversation.sent(command, trap);
                requests.send(
                        trap != null && trap.error() != null ? STAND_IN : request,
                        trap != null && trap.kind() == Trap.Kind.HOLD_REQUEST ? trap : null,
                        reader.hasMore());
            }
        } catch (IOException clientIsGone) {
            // the normal end
        } finally {
            cut();
            requests.finish();
            if (repliesEnded) {
                abort();
            }
        }
    }

    /** Half-closes, so that Redis still runs what it has been sent. It then closes its end. */
    private void endRequests() {
        try {
            server.shutdownOutput();
        } catch (IOException serverIsGone) {
            abort();
        }
    }

    private void passReplies() {
        try {
            FrameReader reader = new FrameReader(server.getInputStream());
            while (true) {
                Frame reply = reader.read();
                Trap trap = conversation.received(reply);
                if (trap != null) {
                    trap.markAnswered();
                    if (trap.kind() == Trap.Kind.DROP_REPLY) {
                        return;
                    }
                }
                Frame error = trap == null ? null : trap.error();
                replies.send(
                        error == null ? reply : error,
                        trap != null && trap.kind() == Trap.Kind.HOLD_REPLY ? trap : null,
                        reader.hasMore());
            }
        } catch (IOException serverIsGone) {
            // the normal end
        } finally {
            repliesEnded = true;
            if (isOpen()) {
                replies.finish();
            } else {
                abort();
            }
        }
    }
}
