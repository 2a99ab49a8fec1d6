package dev.cdilock.lab.containers.apps.once;

import dev.cdilock.Once;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.Optional;

@Stateless
public class CashierEjb {
    @Inject
    Charge charge;

    @Once("payment:{id}")
    public Optional<Integer> pay(String id, boolean declined) throws IOException {
        return charge.make(id, declined);
    }
}
