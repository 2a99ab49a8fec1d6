package dev.cdilock.lab.once.node;

import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionSynchronizationRegistryImple;
import com.arjuna.ats.jta.TransactionManager;
import com.arjuna.ats.jta.cdi.TransactionExtension;
import dev.cdilock.LockFence;
import dev.cdilock.LockSettings;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.narayana.NarayanaTransactionIntegration;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.util.ServiceLoader;
import javax.sql.DataSource;
import org.jboss.weld.environment.se.Weld;

/** Puts together what a server would. */
final class Application {
    private Application() {}

    static Handler start(Mode mode) {
        // Discovery would scan the whole class path, at each of a run's many starts.
        Weld weld = new Weld().disableDiscovery().skipShutdownHook().addBeanClasses(Settings.class, mode.handler);
        ServiceLoader.load(Extension.class).stream()
                .filter(extension -> extension.type().getName().startsWith("dev.cdilock."))
                .forEach(extension -> weld.addExtension(extension.get()));
        if (mode.hasDatabase()) {
            weld.addBeanClass(Pool.class).addExtension(new TransactionExtension());
        }
        return weld.initialize().select(Handler.class).get();
    }

    @Dependent
    static class Settings {
        @Produces
        Launch launch() {
            return Launch.fromEnvironment();
        }

        @Produces
        LockSettings settings(Launch launch) {
            return LockSettings.defaults().withRedisUrl(launch.redisUrl()).withLease(launch.lease());
        }
    }

    @Dependent
    static class Pool {
        @Produces
        @Singleton
        @LockFence
        DataSource database(Launch launch) throws SQLException {
            return AgroalDataSource.from(new AgroalDataSourceConfigurationSupplier()
                    .connectionPoolConfiguration(pool -> pool.maxSize(2 * NodeMain.THREADS)
                            .transactionIntegration(new NarayanaTransactionIntegration(
                                    TransactionManager.transactionManager(),
                                    new TransactionSynchronizationRegistryImple()))
                            .connectionFactoryConfiguration(factory -> factory.jdbcUrl(launch.effects()))));
        }
    }
}
