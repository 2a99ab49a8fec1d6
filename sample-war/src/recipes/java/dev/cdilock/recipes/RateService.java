package dev.cdilock.recipes;

/** A slow service that limits its callers. */
public interface RateService {
    String fetch(String currency);
}
