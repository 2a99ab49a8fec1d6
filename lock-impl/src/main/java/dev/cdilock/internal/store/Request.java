package dev.cdilock.internal.store;

import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * One request for a grant, or to keep a place in the queue.
 *
 * @param attempt numbers the requests of one id from 1, and an offer echoes it; 0 takes no place in the queue
 * @param isWanted turns false once the request has no point, and the store may then fail it unsent
 */
public record Request(
        String name,
        String id,
        int attempt,
        Terms terms,
        Demand demand,
        Label label,
        BooleanSupplier isWanted,
        Consumer<Answer> answer) {
    public Request answeredBy(Consumer<Answer> other) {
        return new Request(name, id, attempt, terms, demand, label, isWanted, other);
    }
}
