package dev.cdilock.lab.containers.apps.totals;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;

/** Work with JPA in the caller's transaction, which reaches the database in the commit. */
@ApplicationScoped
public class Totals {
    @PersistenceContext
    EntityManager entities;

    public int add(String id) {
        return entities.find(Total.class, id).add();
    }

    /** Breaks the primary key if the row is there. */
    public void create(String id) {
        entities.persist(new Total(id));
    }
}
