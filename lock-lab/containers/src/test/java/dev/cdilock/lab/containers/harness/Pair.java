package dev.cdilock.lab.containers.harness;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One application on two nodes. Closing undeploys it. */
public record Pair(Deployment first, Deployment second) implements AutoCloseable {
    /** How many calls a {@link #rush} makes. */
    public static final int RUSH = 40;

    private static final int CALLERS = 8;

    /** Has several callers on each node call at once, again and again, and returns the replies. */
    public List<String> rush(String path) {
        List<String> replies = new ArrayList<>();
        while (replies.size() < RUSH) {
            IntStream.range(0, CALLERS)
                    .mapToObj(caller -> (caller % 2 == 0 ? first : second).start(path))
                    .toList()
                    .forEach(call -> replies.add(call.join().body()));
        }
        return replies;
    }

    @Override
    public void close() throws IOException {
        first.startUndeploying();
        second.close();
        first.close();
    }
}
