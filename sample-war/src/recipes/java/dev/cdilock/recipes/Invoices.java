package dev.cdilock.recipes;

import java.util.List;

/** What {@link NightlyBilling} works on. */
public interface Invoices {
    List<Long> unsent();

    /** Sends an invoice and marks it as sent, in a transaction of its own. */
    void send(long invoiceId);
}
