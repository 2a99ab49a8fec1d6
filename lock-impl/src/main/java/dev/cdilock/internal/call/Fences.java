package dev.cdilock.internal.call;

import dev.cdilock.internal.fence.Fence;
import org.jspecify.annotations.Nullable;

/** Where an application's locks get their fence. */
public interface Fences {
    /** Returns null if there is no database to guard. */
    @Nullable
    Fence find();

    /** Throws an {@code IllegalStateException} that says what to add, unless there is a fence. */
    void require();

    /** For an application whose fence is settled. */
    static Fences of(Fence fence) {
        return new Fences() {
            @Override
            public Fence find() {
                return fence;
            }

            @Override
            public void require() {}
        };
    }
}
