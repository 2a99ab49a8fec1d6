package dev.cdilock.internal.bytecode;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.List;

/**
 * A call that a class's own code makes to one of the class's instance methods.
 *
 * @param entry the method or constructor through which the object was entered
 * @param place the class and line that make the call, which may be in a helper of the entry
 */
public record OwnCall(
        Executable entry, Method target, Receiver receiver, List<Origin> arguments, Timing timing, String place) {
    public enum Receiver {
        THIS,
        SUPER,
        /** Any other reference that is declared to be of the very class. */
        SAME_CLASS
    }

    public Origin argument(int position) {
        return position < arguments.size() ? arguments.get(position) : Origin.UNKNOWN;
    }
}
