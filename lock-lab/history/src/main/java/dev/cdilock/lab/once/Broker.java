package dev.cdilock.lab.once;

import dev.cdilock.lab.history.check.Span;
import dev.cdilock.lab.once.Schedule.Sending;
import dev.cdilock.lab.once.node.NodeMain;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Delivers each copy until a node acknowledges it. A copy goes out again if its call throws, its node dies, or its answer
 * is overdue. A node is sent no more than it has threads for, so copies that go out together start together. Thread-safe.
 */
final class Broker {
    private static final String NODE_DIED = "its node died";
    private static final String OVERDUE = "no answer in time";

    private final Schedule schedule;
    private final Duration answerWithin;
    private final List<Consumer> consumers = new ArrayList<>();
    private final Deque<Sending> due = new ArrayDeque<>();
    private final List<Span> lives = new ArrayList<>();
    private final Map<String, Long> redeliveries = new TreeMap<>();
    private boolean isOpen;
    private long deliveries;
    private long sentTogether;
    private long lastAcknowledgedAt;

    /** {@code isOverdue} means that another delivery has taken its place, though this one may yet run. */
    private record Delivery(int message, long sentAt, boolean isOverdue) {}

    /**
     * @param sentTogether how often copies of a message went to several nodes at the same moment
     * @param redeliveries by their cause
     * @param lives for each message, from its first delivery to the end of its last
     */
    record Traffic(long copies, long sentTogether, Map<String, Long> redeliveries, List<Span> lives) {}

    /** One JVM's connection. */
    final class Consumer {
        private final PrintStream input;
        private final Map<Long, Delivery> unanswered = new HashMap<>();

        private Consumer(PrintStream input) {
            this.input = input;
        }

        void answers(long number, String answer) {
            synchronized (Broker.this) {
                end(Objects.requireNonNull(unanswered.remove(number)), answer);
                dispatch();
            }
        }

        void disconnect() {
            synchronized (Broker.this) {
                consumers.remove(this);
                unanswered.values().forEach(delivery -> end(delivery, NODE_DIED));
                dispatch();
            }
        }

        private void deliver(int message) {
            long now = System.nanoTime();
            if (message == lives.size()) {
                lives.add(new Span(now, now));
            }
            unanswered.put(++deliveries, new Delivery(message, now, false));
            input.println(deliveries + " " + message);
            input.flush();
        }
    }

    Broker(Schedule schedule, Duration answerWithin) {
        this.schedule = schedule;
        this.answerWithin = answerWithin;
    }

    synchronized Consumer connect(PrintStream input) {
        Consumer consumer = new Consumer(input);
        consumers.add(consumer);
        dispatch();
        return consumer;
    }

    synchronized void open() {
        isOpen = true;
        lastAcknowledgedAt = System.nanoTime();
        dispatch();
    }

    synchronized void redeliverOverdue() {
        long now = System.nanoTime();
        for (Consumer consumer : consumers) {
            consumer.unanswered.replaceAll((number, delivery) -> {
                if (delivery.isOverdue() || now - delivery.sentAt() < answerWithin.toNanos()) {
                    return delivery;
                }
                redeliver(delivery, OVERDUE);
                return new Delivery(delivery.message(), delivery.sentAt(), true);
            });
        }
        dispatch();
    }

    synchronized boolean isDone() {
        return schedule.isOver()
                && due.isEmpty()
                && consumers.stream().allMatch(consumer -> consumer.unanswered.isEmpty());
    }

    synchronized Duration sinceTheLastAcknowledgement() {
        return Duration.ofNanos(System.nanoTime() - lastAcknowledgedAt);
    }

    synchronized int messages() {
        return lives.size();
    }

    synchronized Traffic traffic() {
        return new Traffic(schedule.copies(), sentTogether, new TreeMap<>(redeliveries), List.copyOf(lives));
    }

    private void end(Delivery delivery, String answer) {
        long now = System.nanoTime();
        lives.set(delivery.message(), new Span(lives.get(delivery.message()).from(), now));
        if (answer.equals(NodeMain.ACKNOWLEDGED)) {
            lastAcknowledgedAt = now;
        } else if (!delivery.isOverdue()) {
            redeliver(delivery, answer);
        }
    }

    private void redeliver(Delivery delivery, String cause) {
        redeliveries.merge(cause, 1L, Long::sum);
        due.add(new Sending(delivery.message(), 1));
    }

    /** Copies that go together wait for two nodes with room, but not for a third, which may be down. */
    private void dispatch() {
        while (isOpen) {
            Sending sending = due.isEmpty() ? schedule.next() : due.remove();
            if (sending == null) {
                return;
            }
            List<Consumer> takers = consumers.stream()
                    .filter(consumer -> consumer.unanswered.size() < NodeMain.THREADS)
                    .sorted(Comparator.comparingInt(consumer -> consumer.unanswered.size()))
                    .limit(sending.copies())
                    .toList();
            if (takers.size() < Math.min(2, sending.copies())) {
                due.addFirst(sending);
                return;
            }
            takers.forEach(consumer -> consumer.deliver(sending.message()));
            if (takers.size() > 1) {
                sentTogether++;
            }
            if (takers.size() < sending.copies()) {
                due.addFirst(new Sending(sending.message(), sending.copies() - takers.size()));
            }
        }
    }
}
