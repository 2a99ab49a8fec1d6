package dev.cdilock.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cdilock.HeldLease;
import dev.cdilock.LockSettings;
import dev.cdilock.Locks;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.node.Node;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;

/** A program of {@link ExhaustedNodeTest}. A lock that nobody closed and that is still renewed would never be free again. */
final class RunawayRecursion {
    private static final int STACK_BYTES = 200_000;
    private static Locks locks;

    private RunawayRecursion() {}

    public static void main(String[] arguments) throws InterruptedException {
        LockSettings settings = LockSettings.defaults().withLease(Duration.ofSeconds(1));
        try (Node node = Node.start(() -> URI.create(arguments[0]), settings, List.of())) {
            locks = BlockLocks.outsideCdi(node.engine());
            HeldLease bystander =
                    locks.named("bystander").lease(Duration.ofMinutes(10)).acquire();
            List<IntConsumer> recursions = List.of(
                    RunawayRecursion::newNames,
                    RunawayRecursion::sameName,
                    RunawayRecursion::twoNames,
                    RunawayRecursion::fills);
            for (int padding = 0; padding < 16; padding++) {
                overflow(padding, recursions.get(padding % recursions.size()));
                await().untilAsserted(() -> assertThat(
                                node.inspector().list("", 1_000).locks())
                        .extracting(lock -> lock.name())
                        .isSubsetOf("bystander"));
            }
            bystander.close();
            await().untilAsserted(() -> assertThat(node.engine().census()).isEqualTo(new Engine.Census(0, 0, 0)));
            assertThat(locks.named("name 0", "same").tryAcquire()).isPresent();
        }
        System.out.println("passed");
    }

    /** The padding moves the place at which the stack ends. */
    private static void overflow(int padding, IntConsumer recursion) throws InterruptedException {
        AtomicReference<Throwable> thrown = new AtomicReference<>();
        Thread thread = new Thread(null, () -> padThenRun(padding, recursion), "runaway", STACK_BYTES);
        thread.setUncaughtExceptionHandler((ended, error) -> thrown.set(error));
        thread.start();
        thread.join();
        assertThat(thrown.get()).isInstanceOf(Error.class).hasStackTraceContaining("StackOverflowError");
    }

    private static void padThenRun(int padding, IntConsumer recursion) {
        if (padding > 0) {
            padThenRun(padding - 1, recursion);
        } else {
            recursion.accept(0);
        }
    }

    @SuppressWarnings("InfiniteRecursion")
    private static void newNames(int depth) {
        try (HeldLease lease = locks.named(name(depth)).acquire()) {
            newNames(depth + 1);
        }
    }

    private static void sameName(int depth) {
        locks.named("same").run(lease -> sameName(depth + 1));
    }

    @SuppressWarnings("InfiniteRecursion")
    private static void twoNames(int depth) {
        try (HeldLease lease = locks.named("other " + depth, name(depth)).acquire()) {
            twoNames(depth + 1);
        }
    }

    private static void fills(int depth) {
        locks.named(name(depth)).fillOnce(Optional::empty, lease -> {
            fills(depth + 1);
            return depth;
        });
    }

    private static String name(int depth) {
        return "name " + depth;
    }
}
