package dev.cdilock.internal.redis.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.script.Argument;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.redis.script.Script;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchTest {
    private static Call call(Script script, int argumentCount) {
        Argument[] arguments = new Argument[argumentCount];
        Arrays.fill(arguments, Argument.of(0));
        return new Call(script, new Keys("cdilock").of("a"), arguments, 1_000, reply -> {}, failure -> {});
    }

    @Test
    void combiningPutsReleasesFirstAndKeepsTheOrderOfAcquires() {
        Call first = call(Script.ACQUIRE, 7);
        Call second = call(Script.ACQUIRE, 11);
        Call third = call(Script.ACQUIRE, 7);
        Call release = call(Script.RELEASE, 1);
        Call fourth = call(Script.ACQUIRE, 7);

        Batch batch = new Batch(
                List.of(first, second, third, release, fourth), 0, Limits.of(LockSettings.defaults()), true, null);

        assertThat(batch.groups())
                .containsExactly(List.of(release), List.of(first), List.of(second), List.of(third, fourth));
    }
}
