package dev.cdilock.recipes;

import dev.cdilock.Locked;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;

@ApplicationScoped
public class Bank {
    @Inject
    EntityManager database;

    @Locked({"account:{from}", "account:{to}"})
    @Transactional
    public void transfer(long from, long to, long cents) {
        Account source = find(from);
        Account target = find(to);
        if (cents < 1 || cents > source.cents) {
            throw new IllegalArgumentException("Account " + from + " cannot send " + cents + " cents");
        }
        source.cents -= cents;
        target.cents = Math.addExact(target.cents, cents);
    }

    private Account find(long id) {
        Account account = database.find(Account.class, id);
        if (account == null) {
            throw new IllegalArgumentException("There is no account " + id);
        }
        return account;
    }
}
