package dev.cdilock.bench;

import java.util.ArrayList;
import java.util.List;

/** A subject's nodes on one port, connected when first needed. */
final class Nodes implements AutoCloseable {
    private final Subject subject;
    private final int port;
    private final List<Client> clients = new ArrayList<>();

    Nodes(Subject subject, int port) {
        this.subject = subject;
        this.port = port;
    }

    int port() {
        return port;
    }

    Client get(int index) {
        while (clients.size() <= index) {
            Client client = subject.connect(port);
            clients.add(client);
            // Some clients connect at their first call.
            client.mutexes().apply("connect", Mode.PLAIN).around(() -> {});
        }
        return clients.get(index);
    }

    @Override
    public void close() {
        clients.forEach(Client::close);
    }
}
