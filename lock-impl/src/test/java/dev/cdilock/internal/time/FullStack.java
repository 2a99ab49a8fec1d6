package dev.cdilock.internal.time;

/** Runs an action with almost no stack left, so that a real overflow strikes at one of its calls. */
public final class FullStack {
    private static final int STACK_BYTES = 256 * 1_024;

    private final Runnable action;
    private int framesToFree;
    private Throwable thrown;

    private FullStack(int framesToFree, Runnable action) {
        this.framesToFree = framesToFree;
        this.action = action;
    }

    /** Returns what the action threw, or null. Each further spare frame lets it get a few bytes deeper. */
    public static Throwable run(int spareFrames, Runnable action) {
        FullStack stack = new FullStack(spareFrames, action);
        Thread thread = new Thread(null, stack::descend, "full-stack", STACK_BYTES);
        thread.start();
        try {
            thread.join();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
        return stack.thrown;
    }

    @SuppressWarnings({"InfiniteRecursion", "EmptyCatch"}) // the overflow is how it finds the end of the stack
    private void descend() {
        try {
            descend();
        } catch (StackOverflowError end) {
        }
        if (framesToFree-- == 0) {
            try {
                action.run();
            } catch (Throwable e) {
                thrown = e;
            }
        }
    }
}
