package dev.cdilock.lab.support;

import java.util.List;
import java.util.function.Function;

/** How a lab's command meets its arguments. */
public final class CommandLine {
    private CommandLine() {}

    /** Ends the JVM with the usage: with 0 for {@code --help}, and with 2 if the parser refuses the arguments. */
    public static <T> T parseOrExit(String[] args, String usage, Function<String[], T> parser) {
        if (List.of(args).contains("--help")) {
            System.out.println(usage);
            System.exit(0);
        }
        try {
            return parser.apply(args);
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage() + "\n" + usage);
            System.exit(2);
            throw e;
        }
    }
}
