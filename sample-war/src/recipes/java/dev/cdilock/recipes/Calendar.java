package dev.cdilock.recipes;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Named;
import java.time.LocalDate;
import java.time.ZoneOffset;

@Named
@ApplicationScoped
public class Calendar {
    public LocalDate getToday() {
        return LocalDate.now(ZoneOffset.UTC);
    }
}
