package dev.cdilock.internal.engine;

/** Makes a stack that is nearly full overflow before a lock is taken, and not when it is too late to give it up. */
final class StackRoom {
    /** Several times what it takes to reach {@link Caller#abandon} from a close at the same depth. */
    private static final int FRAMES = 64;

    private StackRoom() {}

    static void require() {
        int unused = descend(FRAMES);
    }

    private static int descend(int frames) {
        return frames == 0 ? 0 : descend(frames - 1) + 1;
    }
}
