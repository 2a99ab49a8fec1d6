package dev.cdilock.recipes;

import java.time.LocalDate;
import java.util.List;

/** What {@link DailyBilling} and {@link InvoiceSender} work on. */
public interface Invoices {
    /** Makes the day's invoices, in the caller's transaction. */
    void createFor(LocalDate day);

    List<Long> unsent();

    /** Sends an invoice and marks it as sent, in a transaction of its own. */
    void send(long invoiceId);
}
