package dev.cdilock.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A subject's nodes for one kind of body, connected when first needed. */
final class Nodes implements AutoCloseable {
    private final Subject subject;
    private final Load.Body body;
    private final Servers servers;
    private final List<Client> clients = new ArrayList<>();
    private final List<PooledTransactions> databases = new ArrayList<>();

    Nodes(Subject subject, Load.Body body, Servers servers) {
        this.subject = subject;
        this.body = body;
        this.servers = servers;
    }

    Subject subject() {
        return subject;
    }

    int port() {
        return servers.redisPort();
    }

    Client get(int index) {
        while (clients.size() <= index) {
            Client client = subject == Subject.CDILOCK && body == Load.Body.TRANSACTION
                    ? new GuardedNode(port(), database(clients.size())).client()
                    : subject.connect(port(), body);
            clients.add(client);
            // Some clients connect at their first call.
            client.mutexes().apply(List.of("connect"), Mode.PLAIN).around(() -> {});
        }
        return clients.get(index);
    }

    /** Each node has a pool of its own. */
    PooledTransactions database(int index) {
        while (databases.size() <= index) {
            databases.add(new PooledTransactions(Objects.requireNonNull(servers.jdbcUrl(), "There is no database")));
        }
        return databases.get(index);
    }

    @Override
    public void close() {
        clients.forEach(Client::close);
        // A method reference would load the class, which a JVM with the release's jars cannot.
        for (PooledTransactions database : databases) {
            database.close();
        }
    }
}
