package dev.cdilock.internal.cdi;

import static dev.cdilock.internal.cdi.DeploymentChecksTest.assertSays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.Locked;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Calls by which a bean reaches its own locked methods. */
@SuppressWarnings({"UnusedMethod", "UnusedVariable", "FutureReturnValueIgnored", "UnnecessaryLambda"}) // Only read.
class BypassTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    public record Order(long dishId, List<Long> extras) {}

    static class Seller {
        @Locked("dish:{id}")
        public void sell(long id) {}
    }

    interface WithDefault {
        void sell(long id);

        default void fromDefaultMethod(long id) {
            sell(id);
        }
    }

    @Dependent
    static class Unlocked extends Seller implements WithDefault, Consumer<Order> {
        private final Helper kept = new Helper();

        Unlocked() {
            sell(1);
        }

        @PostConstruct
        private void start() {
            sell(2);
        }

        private void observe(@Observes Order order) {
            sell(order.dishId());
        }

        public void direct(long id) {
            sell(id);
        }

        public void reference(List<Long> ids) {
            ids.forEach(this::sell);
        }

        public void lambda(List<Long> ids) {
            ids.forEach(id -> sell(id));
        }

        public void anonymous(List<Long> ids) {
            ids.forEach(new Consumer<>() {
                @Override
                public void accept(Long id) {
                    sell(id);
                }
            });
        }

        public void inner(long id) {
            new Helper().help(id);
        }

        public void innerInAField(long id) {
            kept.help(id);
        }

        public void privateHelpers(long id) {
            first(id);
        }

        public void staticHelper(long id) {
            handedOver(this, id);
        }

        public void onSuper(long id) {
            super.sell(id);
        }

        public void bridge(Order order) {
            Consumer<Order> alias = this;
            alias.accept(order);
        }

        @Override
        @Locked("dish:{order.dishId}")
        public void accept(Order order) {}

        private void first(long id) {
            second(id);
        }

        private void second(long id) {
            sell(id);
        }

        private static void handedOver(Seller seller, long id) {
            seller.sell(id);
        }

        class Helper {
            void help(long id) {
                sell(id);
            }
        }
    }

    abstract static class Workflow {
        public void run(long id) {
            step(id);
        }

        protected abstract void step(long id);
    }

    @Dependent
    static class Steps extends Workflow {
        @Override
        @Locked("step:{id}")
        protected void step(long id) {}
    }

    @Test
    void everyWayFromAnUnlockedCallerFailsTheDeploymentAndNamesBothMethodsAndBothFixes() {
        List<String> problems = App.problems(redis.settings(), Unlocked.class, Steps.class);

        assertSays(
                problems,
                "$Unlocked(): |#sell(long) on this (BypassTest, line ",
                "#start()|observer of Startup",
                "#observe(Order)|#sell(long)",
                "#direct(long)|#sell(long)",
                "#reference(List)|#sell(long)",
                "#lambda(List)|#sell(long)",
                "#anonymous(List)|#sell(long)",
                "#inner(long)|#sell(long)",
                "#innerInAField(long)|#sell(long)",
                "#privateHelpers(long)|#sell(long)",
                "#staticHelper(long)|#sell(long)",
                "#onSuper(long)|#sell(long) on super",
                "#bridge(Order)|#accept(Order) on this",
                "$WithDefault#fromDefaultMethod(long)|#sell(long)",
                "$Workflow#run(long)|$Steps#step(long)");
        assertThat(problems).allMatch(line -> line.matches(".*the injected bean.*private method with no annotation"));
    }

    @Dependent
    static class TooWeak extends Seller {
        @Override
        @Locked("other:{id}")
        public void sell(long id) {
            super.sell(id);
        }

        @Locked("dish:{id}")
        public void order(long id) {}

        @Locked("dish:{id}")
        public void anotherId(long id, long other) {
            order(other);
        }

        @Locked("dish:{id}")
        public void changedOnOnePath(long id, boolean next) {
            if (next) {
                id++;
            }
            order(id);
        }

        @Locked("dish:{id}")
        public void recursiveHelper(long id) {
            countDown(id);
        }

        @Locked("menu:{id}")
        public void anotherTemplate(long id) {
            order(id);
        }

        @Locked("dish:{order.dishId}")
        public void anotherProperty(Order order) {
            order.extras().forEach(this::order);
        }

        @Locked(value = "dish:{id}", shared = true)
        public void reader(long id) {
            order(id);
        }

        @Locked(value = "dish:{id}", guardsDatabase = false)
        public void unguarded(long id) {
            order(id);
        }

        @Locked("dish:{id}")
        public void onAnotherThread(long id, ExecutorService pool) {
            pool.execute(() -> order(id));
        }

        @Locked("dish:{id}")
        public Runnable returned(long id) {
            return () -> order(id);
        }

        @Locked(value = "oven", permits = 4, take = 2)
        public void bakeTwo() {}

        @Locked(value = "oven", permits = 4)
        public void fewerPermits() {
            bakeTwo();
        }

        private void countDown(long id) {
            order(id);
            if (id > 0) {
                countDown(id - 1);
            }
        }
    }

    @Test
    void aCallersOwnLockIsNoSubstituteUnlessItKeepsOutAsMuchForAsLong() {
        assertSays(
                App.problems(redis.settings(), TooWeak.class),
                "$TooWeak#sell(long): |on super",
                "#anotherId(|another name",
                "#changedOnOnePath(|another name",
                "#recursiveHelper(|another name",
                "#anotherTemplate(|another name",
                "#anotherProperty(|another name",
                "#reader(|lets in holders",
                "#fewerPermits(|lets in holders",
                "#unguarded(|guardsDatabase",
                "#onAnotherThread(|after the caller's own lock is released",
                "#returned(|after the caller's own lock is released");
    }

    static class Report {
        @Locked
        public void print() {}

        @Locked("dish:{id}")
        public void sell(long id) {}

        public void plain(long id) {}
    }

    @Dependent
    static class Sound extends Report implements LongConsumer {
        @Override
        @Locked
        public void print() {
            super.print();
        }

        @Override
        public void sell(long renamed) {
            super.sell(renamed);
        }

        @Override
        @Locked("plain:{id}")
        public void plain(long id) {
            super.plain(id + 1);
        }

        @Override
        @Locked("dish:{0}")
        public void accept(long id) {
            sell(id);
        }

        @Locked("dish:{dish}")
        public void overload(String note, Integer dish) {
            long copy = Objects.requireNonNull(dish);
            try {
                helper(copy);
            } finally {
                look(copy);
            }
        }

        @Locked("dish:{order.dishId}")
        public void property(Order order) {
            sell(order.dishId());
        }

        @Locked({"dish:{from}", "dish:{to}"})
        public void several(long from, long to) {
            sell(to);
            sell(from);
        }

        @Locked({"dish:{ids}", "dish:{more}", "dish:{orders.dishId}"})
        public void elements(List<Long> ids, long[] more, List<Order> orders) {
            ids.forEach(this::sell);
            orders.stream().filter(Objects::nonNull).forEach(order -> sell(order.dishId()));
            for (long id : ids) {
                sell(id);
            }
            for (long id : more) {
                sell(id);
            }
        }

        @Locked("dish:7")
        public void constant() {
            sell(7);
        }

        @Locked("dish:{id}")
        public void inPlace(long id, List<String> notes, ExecutorService pool) throws Exception {
            notes.forEach(note -> sell(id));
            pool.submit(() -> sell(id)).get();
            new Runnable() {
                @Override
                public void run() {
                    sell(id);
                }
            }.run();
        }

        @Locked("dish:{id}")
        public CompletionStage<Void> stage(long id) {
            return CompletableFuture.runAsync(() -> sell(id));
        }

        @Locked(value = "dish:{id}", shared = true)
        public void look(long id) {}

        public void anotherInstance(Sound other, Report unknown) {
            other.sell(1);
            unknown.sell(2);
        }

        private void helper(long id) {
            sell(id);
        }

        private void neverCalled() {
            sell(3);
        }
    }

    @Dependent
    @Locked
    static class WholeClass {
        public void outer() {
            inner(1);
        }

        protected void inner(int depth) {
            if (depth < 3) {
                inner(depth + 1);
            }
        }
    }

    @Test
    void soundCodeDeploys() {
        try (App app = App.on(redis, Sound.class, WholeClass.class)) {
            app.get(Sound.class).elements(List.of(1L), new long[] {2}, List.of(new Order(3, List.of())));
            assertThat(app.held()).isEmpty();
        }
    }
}
