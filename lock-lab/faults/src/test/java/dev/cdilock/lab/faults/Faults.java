package dev.cdilock.lab.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockLostException;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Scene;
import java.time.Duration;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the tests of single faults have in common. Each starts a server of its own. */
abstract class Faults {
    static final String DISH = "dish";

    @RegisterExtension
    final Scene scene = new Scene();

    static LockSettings defaultGrace(LockSettings settings) {
        return settings.withGrace(LockSettings.defaults().grace());
    }

    static Duration between(long earlierNanoTime, long laterNanoTime) {
        return Duration.ofNanos(laterNanoTime - earlierNanoTime);
    }

    /** Checks that a lease is no longer valid at the moment when a writer on another node gets in. */
    static void assertLostBeforeAWriterEnters(Caller holder, LockRequest writer) {
        Mode.PLAIN.run(
                writer,
                lease -> assertThat(holder.awaitEntry().isValid())
                        .as("the old lease is valid")
                        .isFalse());
        holder.awaitLoss();
        assertThatThrownBy(holder::release).isInstanceOf(LockLostException.class);
    }
}
