package dev.cdilock.recipes;

import dev.cdilock.Once;
import jakarta.ejb.Schedule;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;

@Stateless
public class DailyBilling {
    @Inject
    Invoices invoices;

    @Inject
    Calendar calendar;

    @Schedule(hour = "2-23", minute = "*/10", timezone = "UTC", persistent = false)
    @Once("billing:{@calendar.today}")
    public void run() {
        invoices.createFor(calendar.getToday());
    }
}
