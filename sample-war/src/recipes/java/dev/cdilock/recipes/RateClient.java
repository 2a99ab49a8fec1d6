package dev.cdilock.recipes;

import dev.cdilock.Locked;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;

@ApplicationScoped
public class RateClient {
    @Inject
    RateService service;

    @Locked(value = "rate-service", permits = 3, maxWait = "5s", maxHold = "30s", interruptOnLoss = true)
    public String fetch(String currency) {
        return service.fetch(currency);
    }
}
