package dev.cdilock.internal.redis.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.internal.store.Merges;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.testkit.RedisServer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ResizeScriptTest {
    private static final RedisServer SERVER = RedisServer.start();
    private static final int PERMITS = 3;

    private final ClockedScripts scripts = new ClockedScripts(SERVER);
    private final Merges.Absorbed first = take("node.1");
    private final Merges.Absorbed second = take("node.2");
    private final Merges.Absorbed third = take("node.3");

    @AfterEach
    void close() {
        scripts.close();
    }

    @AfterAll
    static void stop() {
        SERVER.close();
    }

    private Merges.Absorbed take(String id) {
        return new Merges.Absorbed(id, (Long) scripts.acquire(id, 0, PERMITS, 10_000, 0));
    }

    private Renewal firstAs(int take, int merges, Merges.Absorbed... absorbed) {
        Terms terms = new Terms(PERMITS, take, 10_000, 0);
        return new Renewal(first.id(), first.tokenBase(), terms, 0, true, new Merges(merges, List.of(absorbed)));
    }

    private long freePermits() {
        return Stream.of("other.1", "other.2", "other.3")
                .filter(id -> scripts.acquire(id, 0, PERMITS, 10_000, 0) instanceof Long)
                .count();
    }

    @Test
    void severalPermitsAreOneEntryThatLooksExclusive() {
        assertThat(scripts.renew(firstAs(3, 2, second, third))).isTrue();

        assertThat(scripts.redis.get(ClockedScripts.KEY))
                .matches("1\nh node.1 1 0 \\d+ \\d+ \\d+ 0 0\\*3/3/2 host method");
        assertThat(freePermits()).isZero();
    }

    @Test
    void aLateRunNeitherFreesPermitsNorTakesThemBack() {
        scripts.renew(firstAs(3, 2, second, third));
        scripts.renew(firstAs(2, 2));

        assertThat(scripts.renew(firstAs(1, 0))).isTrue();
        assertThat(scripts.renew(firstAs(3, 2, second, third))).isTrue();
        assertThat(scripts.renew(first.id(), first.tokenBase(), 10_000)).isTrue();
        assertThat(scripts.reclaim(firstAs(1, 0), 0, Long.MAX_VALUE)).isTrue();
        assertThat(freePermits()).isEqualTo(1);
    }

    @Test
    void aGrantThatIsGoneDoesNotComeBackInAMerge() {
        scripts.revoke(third.tokenBase());

        assertThat(scripts.renew(firstAs(3, 2, second, third))).isFalse();
        assertThat(freePermits()).isEqualTo(1);
    }
}
