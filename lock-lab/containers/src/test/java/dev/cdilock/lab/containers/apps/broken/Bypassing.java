package dev.cdilock.lab.containers.apps.broken;

import dev.cdilock.Locked;
import jakarta.enterprise.context.Dependent;
import java.util.List;

/** Calls of a bean's own locked method. Quarkus intercepts those on {@code this}, once the bean is made. */
@Dependent
public class Bypassing extends Seller {
    public Bypassing() {
        sell(1);
    }

    public void callOnThis(long id) {
        sell(id);
    }

    public void methodReference(List<Long> ids) {
        ids.forEach(this::sell);
    }

    public void callOnSuper(long id) {
        super.sell(id);
    }

    @Locked("dish:{id}")
    public void blamelessOverload(long id, int quantity) {
        sell(id);
    }
}
