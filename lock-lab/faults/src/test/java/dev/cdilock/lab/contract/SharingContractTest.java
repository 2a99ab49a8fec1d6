package dev.cdilock.lab.contract;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.PAST_LOCAL_SHARING;
import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.pause;
import static dev.cdilock.lab.rig.Waits.throughout;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Room;
import dev.cdilock.lab.rig.Tasks;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Waits;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Readers, writers and permits. */
final class SharingContractTest extends Contract {
    @Test
    void readersHoldTogetherAndAWriterWaitsForTheLast() {
        TestNode here = node();
        TestNode there = node();
        Caller first = holding(here.named(DISH).shared());
        Caller second = holding(here.named(DISH).shared());
        Caller third = holding(there.named(DISH).shared());
        Caller writer = asking(there.named(DISH));
        here.awaitQueued(DISH, 1);

        first.release();
        third.release();
        throughout(ofMillis(200), () -> assertThat(writer.hasEntered()).isFalse());
        second.release();

        writer.release();
    }

    @Test
    void readersThatArriveAfterAWriterWaitBehindItAndThenEnterTogether() {
        TestNode readers = node();
        Caller early = holding(readers.named(DISH).shared());
        pause(PAST_LOCAL_SHARING);
        Caller writer = asking(node().named(DISH));
        readers.awaitQueued(DISH, 1);
        List<Caller> late = List.of(
                asking(readers.named(DISH).shared()), asking(node().named(DISH).shared()));
        readers.awaitQueued(DISH, 3);

        early.release();
        writer.awaitEntry();
        assertThat(late).noneMatch(Caller::hasEntered);
        writer.release();

        late.forEach(Caller::awaitEntry);
        late.forEach(Caller::release);
    }

    @Test
    void aWriterGetsInWhileReadersKeepArriving() {
        List<TestNode> nodes = List.of(node(), node());
        AtomicBoolean written = new AtomicBoolean();
        Room reading = new Room();
        List<Future<Integer>> readers = Tasks.start(6, number -> {
            while (!written.get()) {
                Mode.SHARED.run(
                        nodes.get(number % 2).named(DISH).shared(), lease -> reading.visit(ofMillis(40 + 7L * number)));
            }
        });
        await("overlapping readers").until(() -> reading.mostAtOnce() >= 4);

        try {
            Mode.PLAIN.run(nodes.get(0).named(DISH), lease -> {
                int visits = reading.visits();
                throughout(ofMillis(150), () -> assertThat(reading.visits()).isEqualTo(visits));
            });
        } finally {
            written.set(true);
        }

        readers.forEach(Waits::result);
    }

    @Test
    void aWriterMayReadAndStaysAlone() {
        TestNode here = node();
        TestNode there = node();

        here.named(DISH)
                .run(writing -> Mode.SHARED.run(here.named(DISH).shared(), reading -> {
                    assertThat(reading.isValid()).isTrue();
                    assertThat(there.named(DISH).shared().tryAcquire()).isEmpty();
                }));
    }

    @Test
    void aReaderThatAsksToWriteFailsAtOnceAndKeepsReading() {
        TestNode here = node();

        here.named(DISH).shared().run(reading -> {
            assertThatIllegalStateException()
                    .isThrownBy(here.named(DISH)::acquire)
                    .withMessageContaining(DISH);
            assertThat(reading.isValid()).isTrue();
        });
    }

    @Test
    void permitsAdmitExactlyTheirNumber() {
        TestNode here = node();
        TestNode there = node();
        Caller first = holding(here.named(DISH).permits(3));
        Caller second = holding(here.named(DISH).permits(3));
        Caller third = holding(there.named(DISH).permits(3));

        assertThat(there.named(DISH).permits(3).tryAcquire()).isEmpty();
        Caller fourth = asking(there.named(DISH).permits(3));
        here.awaitQueued(DISH, 1);
        second.release();
        fourth.awaitEntry();

        assertThat(here.holders(DISH)).hasSize(3);
        List.of(first, third, fourth).forEach(Caller::release);
    }

    @ParameterizedTest
    @CsvSource({"2, 5, 5", "5, 2, 5", "5, 5, 2"})
    void theSmallestNumberOfPermitsRules(int first, int second, int third) {
        TestNode here = node();
        List<Caller> holders = List.of(
                holding(here.named(DISH).permits(first)),
                holding(here.named(DISH).permits(second)));

        assertThat(node().named(DISH).permits(third).tryAcquire()).isEmpty();

        holders.forEach(Caller::release);
    }
}
