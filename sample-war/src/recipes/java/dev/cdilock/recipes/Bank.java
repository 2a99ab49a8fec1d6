package dev.cdilock.recipes;

import dev.cdilock.LockLostException;
import dev.cdilock.Locked;
import dev.cdilock.Locks;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;

@ApplicationScoped
public class Bank {
    @Inject
    EntityManager database;

    @Inject
    Locks locks;

    @Locked({"account:{from}", "account:{to}"})
    @Transactional
    public void transfer(long from, long to, long cents) {
        Account source = fenceAndFind(from);
        Account target = fenceAndFind(to);
        if (cents < 1 || cents > source.cents) {
            throw new IllegalArgumentException("Account " + from + " cannot send " + cents + " cents");
        }
        source.cents -= cents;
        target.cents = Math.addExact(target.cents, cents);
    }

    private Account fenceAndFind(long id) {
        String name = "account:" + id;
        int raised = database.createQuery(
                        "update Account a set a.fence = :token where a.id = :id and a.fence <= :token")
                .setParameter("id", id)
                .setParameter("token", locks.current().fencingToken(name))
                .executeUpdate();
        Account account = database.find(Account.class, id);
        if (account == null) {
            throw new IllegalArgumentException("There is no account " + id);
        }
        if (raised == 0) {
            throw new LockLostException(name, "a later holder has raised the row's fence");
        }
        return account;
    }
}
