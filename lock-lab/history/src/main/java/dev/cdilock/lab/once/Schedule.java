package dev.cdilock.lab.once;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The order in which copies are sent. A message has two to five. Of half the messages, the first two or three go out
 * together, and every other copy follows up to 1,000 messages later.
 */
final class Schedule {
    private static final int LONGEST_LAG = 1_000;

    private final SplittableRandom random;
    private final int allMessages;
    private final PriorityQueue<Later> later = new PriorityQueue<>(Comparator.comparingInt(Later::afterMessage));
    private int messages;
    private long copies;

    /** Copies of one message, for different nodes at the same moment. */
    record Sending(int message, int copies) {}

    private record Later(int afterMessage, int message) {}

    Schedule(SplittableRandom random, int allMessages) {
        this.random = random;
        this.allMessages = allMessages;
    }

    /** Returns null once all are out. */
    @Nullable
    Sending next() {
        boolean hasAllMessages = messages == allMessages;
        if (!later.isEmpty() && (hasAllMessages || later.element().afterMessage() < messages)) {
            return new Sending(later.remove().message(), 1);
        }
        return hasAllMessages ? null : newMessage();
    }

    boolean isOver() {
        return messages == allMessages && later.isEmpty();
    }

    long copies() {
        return copies;
    }

    private Sending newMessage() {
        int message = messages++;
        int all = random.nextInt(2, 6);
        int together = random.nextBoolean() ? Math.min(all, random.nextInt(2, 4)) : 1;
        for (int copy = together; copy < all; copy++) {
            later.add(new Later(message + random.nextInt(LONGEST_LAG), message));
        }
        copies += all;
        return new Sending(message, together);
    }
}
