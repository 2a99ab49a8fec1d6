package dev.cdilock.recipes;

import dev.cdilock.Once;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;

@ApplicationScoped
public class Payments {
    public record Payment(String id, long from, long to, long cents) {}

    @Inject
    Bank bank;

    @Once(value = "payment:{payment.id}", remember = "30d")
    @Transactional
    public void handle(Payment payment) {
        bank.transfer(payment.from(), payment.to(), payment.cents());
    }
}
