package dev.cdilock.internal.time;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A binary heap, earliest first, in which each change happens whole or not at all. A stack overflows only at a call and
 * a heap only at an allocation, so every change is made by {@link #place}, which has neither. Not thread-safe.
 */
final class TimerHeap<T extends TimerHeap.Slot> {
    private static final int ABSENT = -1;
    private static final int MIN_CAPACITY = 64;

    private @Nullable Slot[] slots = new Slot[MIN_CAPACITY];
    private int size;
    private long sequence;

    /** What the heap keeps in each of its members. */
    static class Slot {
        private long instant;
        private long order;
        private int index = ABSENT;

        final long instant() {
            return instant;
        }
    }

    /** Adds or moves a member, behind the others of that instant. Moving allocates nothing. */
    void put(T member, long instant) {
        Slot slot = member;
        if (slot.index == ABSENT && size == slots.length) {
            slots = Arrays.copyOf(slots, 2 * size);
        }
        place(slot, instant, false);
    }

    void remove(T member) {
        Slot slot = member;
        if (slot.index != ABSENT) {
            place(slot, slot.instant, true);
        }
    }

    int size() {
        return size;
    }

    /** The member at 0 is the earliest; the others are in no order. */
    @SuppressWarnings({"unchecked", "NullAway"}) // only members are put in, and none below the size is null
    T get(int index) {
        return (T) slots[index];
    }

    @SuppressWarnings("NullAway") // no slot below the size is null, and a check would be a call
    private void place(Slot slot, long instant, boolean remove) {
        int at = slot.index == ABSENT ? size++ : slot.index;
        Slot moving = slot;
        if (remove) {
            moving = slots[--size];
            slots[size] = null;
            slot.index = ABSENT;
            if (at == size) {
                return;
            }
        } else {
            slot.instant = instant;
            slot.order = sequence++;
        }
        while (at > 0) {
            Slot parent = slots[(at - 1) / 2];
            if (parent.instant == moving.instant ? parent.order < moving.order : parent.instant < moving.instant) {
                break;
            }
            slots[at] = parent;
            parent.index = at;
            at = (at - 1) / 2;
        }
        for (int below = 2 * at + 1; below < size; below = 2 * at + 1) {
            Slot child = slots[below];
            Slot right = below + 1 < size ? slots[below + 1] : child;
            if (right.instant == child.instant ? right.order < child.order : right.instant < child.instant) {
                child = right;
                below++;
            }
            if (moving.instant == child.instant ? moving.order < child.order : moving.instant < child.instant) {
                break;
            }
            slots[at] = child;
            child.index = at;
            at = below;
        }
        slots[at] = moving;
        moving.index = at;
    }
}
