package dev.cdilock.lab.containers.apps.rolling;

import dev.cdilock.Locked;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;

@Stateless
public class ShopEjb {
    @Inject
    Sale sale;

    @Locked("stock:{row}")
    @TransactionAttribute(TransactionAttributeType.REQUIRED)
    public String sell(String call, String row) throws InterruptedException {
        return sale.make(call, row);
    }
}
