package dev.cdilock.lab.containers.apps.rolling;

import dev.cdilock.Locked;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;

@ApplicationScoped
public class Shop {
    @Inject
    Sale sale;

    @Locked("stock:{row}")
    @Transactional
    public String sell(String call, String row) throws InterruptedException {
        return sale.make(call, row);
    }
}
