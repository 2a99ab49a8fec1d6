package dev.cdilock.internal.redis.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.internal.store.Answer;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Records the answers to one call. */
class Heard implements Consumer<Answer> {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private volatile int answers;
    private volatile Object answer;

    synchronized void hear(Object what) {
        answer = what;
        int before = answers;
        answers = before + 1;
    }

    int answers() {
        return answers;
    }

    /** Returns the token base, the refusal, whether it was held, or the failure. */
    Object await() {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (answers == 0 && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(200_000);
        }
        assertThat(answers).as("answers to the call").isOne();
        return answer;
    }

    @Override
    public void accept(Answer said) {
        if (said instanceof Answer.Granted granted) {
            hear(granted.tokenBase());
        } else {
            hear(said instanceof Answer.Found found ? found.wasHeld() : said);
        }
    }
}
