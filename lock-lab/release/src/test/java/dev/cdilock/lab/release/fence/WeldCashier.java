package dev.cdilock.lab.release.fence;

import com.arjuna.ats.jta.cdi.TransactionExtension;
import dev.cdilock.LockFence;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.Locks;
import dev.cdilock.internal.database.Action;
import dev.cdilock.internal.database.JtaConnections;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.transaction.TransactionManager;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.time.Duration;
import java.util.ServiceLoader;
import java.util.UUID;
import javax.sql.DataSource;
import org.jboss.weld.environment.se.Weld;

/** Weld and Narayana around whichever release its class loader has, set up as the released manual says. */
public final class WeldCashier implements Cashier {
    private static final TransactionManager MANAGER = com.arjuna.ats.jta.TransactionManager.transactionManager();

    /** It is not renewed within a test, so a holder never learns that its key has gone. */
    private static final Duration LEASE = Duration.ofMinutes(5);

    // One application in each class loader.
    private static URI redis;
    private static JtaConnections connections;

    private final SeContainer container;
    private final Locks locks;

    public static Cashier start(URI redisUrl, String jdbcUrl) {
        redis = redisUrl;
        connections = new JtaConnections(() -> DriverManager.getConnection(jdbcUrl));
        return new WeldCashier();
    }

    private WeldCashier() {
        ClassLoader loader = WeldCashier.class.getClassLoader();
        container = new Weld(UUID.randomUUID().toString())
                .setClassLoader(loader)
                .disableDiscovery()
                .addBeanClasses(Server.class)
                .addExtension(new TransactionExtension())
                .addExtensions(ServiceLoader.load(Extension.class, loader).stream()
                        .filter(extension -> extension.type().getName().startsWith("dev.cdilock."))
                        .map(ServiceLoader.Provider::get)
                        .toArray(Extension[]::new))
                .initialize();
        locks = container.select(Locks.class).get();
    }

    @Override
    public long deposit(String account, Guard guard, Action afterTheRead, Action atTheCommit) throws Exception {
        MANAGER.begin();
        try {
            long token = lockOn(account, guard).call(lease -> {
                long balance = balanceOf(account);
                afterTheRead.run();
                write(account, balance + 1);
                return lease.fencingToken();
            });
            connections.atCommit(atTheCommit);
            MANAGER.commit();
            return token;
        } finally {
            if (MANAGER.getTransaction() != null) {
                MANAGER.rollback();
            }
        }
    }

    @Override
    public void close() {
        container.close();
    }

    private LockRequest lockOn(String account, Guard guard) {
        LockRequest lock = locks.named(account).lease(LEASE);
        return switch (guard) {
            case DEFAULTS -> lock;
            case FENCED -> lock.fenced();
            case UNFENCED -> lock.guardsDatabase(false);
        };
    }

    private static long balanceOf(String account) throws Exception {
        try (Connection connection = connections.get();
                PreparedStatement select = connection.prepareStatement("SELECT balance FROM account WHERE name = ?")) {
            select.setString(1, account);
            try (ResultSet row = select.executeQuery()) {
                row.next();
                return row.getLong(1);
            }
        }
    }

    private static void write(String account, long balance) throws Exception {
        try (Connection connection = connections.get();
                PreparedStatement update =
                        connection.prepareStatement("UPDATE account SET balance = ? WHERE name = ?")) {
            update.setLong(1, balance);
            update.setString(2, account);
            update.executeUpdate();
        }
    }

    @Dependent
    static class Server {
        @Produces
        LockSettings settings() {
            return LockSettings.defaults().withRedisUrl(redis.toString()).withGrace(Duration.ofSeconds(10));
        }

        @Produces
        @LockFence
        DataSource database() {
            return JtaConnections.proxy(
                    DataSource.class,
                    (self, method, arguments) -> method.getName().equals("getConnection")
                            ? connections.get()
                            : method.invoke(this, arguments));
        }
    }
}
