package dev.cdilock.internal.redis.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.internal.store.Demand;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.testkit.RedisServer;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Where a waiter that has waited inside its node takes its place. */
class TicketTest {
    private static final RedisServer SERVER = RedisServer.start();
    private static final Terms TERMS = new Terms(Terms.EXCLUSIVE, 10_000, 0);

    private final ClockedScripts scripts = new ClockedScripts(SERVER);

    @BeforeEach
    void hold() {
        scripts.acquire("holder.1", 1, TERMS, Demand.NONE);
    }

    @AfterEach
    void close() {
        scripts.close();
    }

    @AfterAll
    static void stop() {
        SERVER.close();
    }

    private void fair(String id, long waitedMillis) {
        scripts.acquire(id, 1, TERMS, new Demand(0, true, waitedMillis * 1_000, 0));
    }

    private void group(String id, long waitedMillis) {
        scripts.acquire(id, 1, TERMS, new Demand(0, false, waitedMillis * 1_000, 0));
    }

    private List<String> queue() {
        return scripts.redis
                .get(ClockedScripts.KEY)
                .lines()
                .filter(entry -> entry.startsWith("w"))
                .map(entry -> entry.split(" ", -1)[1])
                .toList();
    }

    @Test
    void aFairWaiterGoesAheadOfAllWhoCameLater() {
        fair("a.1", 500);
        group("b.1", 0);
        group("c.1", 100);
        fair("d.1", 0);
        fair("e.1", 300);

        assertThat(queue()).containsExactly("a.1", "e.1", "b.1", "c.1", "d.1");
    }

    @Test
    void itStaysBehindAnOlderFairWaiterAndBehindItsOwnNode() {
        group("a.1", 0);
        scripts.advance(10);
        fair("b.1", 0);
        scripts.advance(100);
        scripts.acquire("a.1", 2, TERMS, new Demand(0, false, 30_000, 0));
        fair("c.1", 50);
        fair("c.2", 60);

        assertThat(queue()).containsExactly("a.1", "b.1", "c.1", "c.2");
    }

    @Test
    void aGroupGoesAheadOfLaterFairWaitersButTakesTurnsWithOtherGroups() {
        group("a.1", 0);
        fair("b.1", 0);
        group("c.1", 100);

        assertThat(queue()).containsExactly("a.1", "c.1", "b.1");
    }
}
