package dev.cdilock.internal.engine.lock;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.internal.store.Tokens;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class FenceValuesTest {
    private static final long BASE = 1_800_000_000_000_000L;

    @Property(seed = "18", tries = 200)
    void everyTokenAndValueOfAGrantIsAboveTheValuesBeforeIt(@ForAll @Size(max = 200) List<Boolean> handOffs) {
        Ownership ownership = new Ownership(BASE, 0, 1);
        long last = 0;
        for (boolean handOff : handOffs) {
            if (handOff && ownership.mayHandOff(0)) {
                ownership.countHandOff();
                assertThat(ownership.token()).isGreaterThan(last).isEqualTo(ownership.nextFenceValue(0));
            } else {
                long value = ownership.drawFenceValue(0);
                assertThat(value).isGreaterThan(last).isGreaterThanOrEqualTo(ownership.token());
                last = value;
            }
        }
    }

    @Test
    void aLeaderOfAMonthsStandingIsAboveTheFloorAndBelowItsSuccessor() {
        long month = DAYS.toNanos(30);
        long tokenOfNow = Tokens.of(BASE + NANOSECONDS.toMicros(month), 0);
        long floor = tokenOfNow - Tokens.of(DAYS.toMicros(7), 0);

        assertThat(new Ownership(BASE, 0, 1).drawFenceValue(month)).isStrictlyBetween(floor, tokenOfNow);
    }
}
