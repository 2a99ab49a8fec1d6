package dev.cdilock.lab.history.run;

import java.util.SplittableRandom;

/**
 * One kind of fault.
 *
 * @param weight how many times it comes in one pass through a lane's faults
 */
public record Fault(String name, int weight, boolean losesData, Injection injection) {
    public Fault(String name, int weight, Injection injection) {
        this(name, weight, false, injection);
    }

    static Fault dataLoss(String name, int weight, Injection injection) {
        return new Fault(name, weight, true, injection);
    }

    Fault times(int factor) {
        return new Fault(name, weight * factor, losesData, injection);
    }

    public interface Injection {
        /** Causes the fault, waits, undoes it, and returns whether it struck. One that found no target is not counted. */
        boolean inject(SplittableRandom random) throws InterruptedException;
    }

    /** A fault that lasts a random time between two lengths, in milliseconds. */
    public static Injection lasting(int shortest, int longest, Runnable begin, Runnable end) {
        return random -> {
            begin.run();
            Thread.sleep(random.nextInt(shortest, longest));
            end.run();
            return true;
        };
    }
}
