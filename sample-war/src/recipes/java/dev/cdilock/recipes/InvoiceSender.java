package dev.cdilock.recipes;

import dev.cdilock.Locked;
import dev.cdilock.Locks;
import jakarta.ejb.Schedule;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;

@Stateless
public class InvoiceSender {
    @Inject
    Invoices invoices;

    @Inject
    Locks locks;

    @Schedule(hour = "*", persistent = false)
    @Locked(value = "send-invoices", skipIfBusy = true, skipIfUnavailable = true, minHold = "10m", maxHold = "50m")
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    public void run() {
        for (long invoiceId : invoices.unsent()) {
            locks.current().ensureValid();
            invoices.send(invoiceId);
        }
    }
}
