package dev.cdilock.internal.redis.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** A wrong verdict would turn recovery off. */
class VaryingIdentityTest {
    private final VaryingIdentity varying = new VaryingIdentity();

    @Test
    void aFailoverDuringTheSamplesIsNoProofAndAReturnIs() {
        varying.sampled(List.of("a", "a", "b", "b"));
        assertThat(varying.isProven()).isFalse();

        varying.sampled(List.of("a", "b", "b", "a"));
        assertThat(varying.isProven()).isTrue();
    }

    @Test
    void aRedisThatRestartsAgainAndAgainIsNoProof() {
        for (int life = 0; life < 200; life++) {
            varying.recorded("life-" + life, true, life);
            varying.recorded("life-" + life, false, life);
        }

        assertThat(varying.isProven()).isFalse();
    }

    @Test
    void anAddressThatLeadsToTwoServersInTurnIsNoProof() {
        for (int turn = 0; turn < 20; turn++) {
            varying.recorded("server-" + turn % 2, false, turn);
        }

        assertThat(varying.isProven()).isFalse();
    }

    @Test
    void identitiesThatReplaceEachOthersRecordAreProofOnlyIfThatHappensOften() {
        long now = 0;
        for (int turn = 0; turn < 20; turn++) {
            now += TimeUnit.HOURS.toNanos(1);
            varying.recorded("server-" + turn % 2, true, now);
        }
        varying.recorded("server-0", true, now + 1);
        assertThat(varying.isProven()).isFalse();

        varying.recorded("server-1", true, now + 2);
        assertThat(varying.isProven()).isTrue();
    }
}
