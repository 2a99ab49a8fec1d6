package dev.cdilock.internal.jta;

import dev.cdilock.internal.config.OptionalApi;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The calling thread's transaction. This type names nothing of JTA. */
public interface Transactions {
    /** Finds the container's transactions; empty if it has none. */
    static Optional<Transactions> find(BeanManager beans) {
        return OptionalApi.isPresent("jakarta.transaction.TransactionSynchronizationRegistry")
                ? RegistryTransactions.find(beans)
                : Optional.empty();
    }

    /**
     * Has the current transaction, if there is one, ask the participant before it commits and tell it when it ends.
     *
     * @return whether the thread has a transaction that has not ended
     * @throws IllegalStateException if the transaction could still commit, but takes no more participants
     */
    boolean join(Participant participant);

    /** Returns a key that is equal only for the same transaction; null unless the thread has one that can commit. */
    @Nullable
    Object currentKey();

    /** Tells whether the thread has a transaction that has not committed, even one that a timeout has rolled back. */
    default boolean hasUncommitted() {
        return currentKey() != null;
    }

    /** Until the result is closed, a connection that the thread takes is enlisted, even while its transaction commits. */
    default Enlisting enlisting() {
        return () -> {};
    }

    /** Makes sure that the current transaction, if there is one, does not commit. */
    void preventCommit();

    /** Rolls back the thread's transaction, even one that has timed out. Returns whether there was one. */
    boolean rollBack();

    /** See {@link #enlisting}. */
    interface Enlisting extends AutoCloseable {
        @Override
        void close();
    }
}
