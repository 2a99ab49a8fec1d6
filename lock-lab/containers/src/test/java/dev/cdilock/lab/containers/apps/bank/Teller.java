package dev.cdilock.lab.containers.apps.bank;

import dev.cdilock.Locked;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;

/** Code as the README has it. */
@ApplicationScoped
public class Teller {
    @Inject
    Wallets wallets;

    @Locked("wallet:{id}")
    @Transactional
    public long deposit(long id) {
        return wallets.deposit(wallets.find(Wallet.class, id));
    }

    @Locked(
            value = {"wallet:{from}", "wallet:{to}"},
            fenced = true)
    @Transactional
    public void transfer(long from, long to, long cents) {
        wallets.transfer(from, to, cents);
    }

    @Locked("wallet:{id}")
    @Transactional
    public void under(long id, Runnable work) {
        work.run();
    }
}
