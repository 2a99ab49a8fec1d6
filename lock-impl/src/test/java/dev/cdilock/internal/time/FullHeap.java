package dev.cdilock.internal.time;

/** Fills the heap of a child JVM to the last byte. */
public final class FullHeap {
    private static volatile Object[] ballast;

    private FullHeap() {}

    public static void fill() {
        for (int size = ballast == null ? 1 << 16 : 64; size > 0; ) {
            try {
                Object[] more = new Object[size];
                more[0] = ballast;
                ballast = more;
            } catch (OutOfMemoryError noRoom) {
                size /= 64;
            }
        }
    }

    public static void letGo() {
        ballast = null;
    }
}
