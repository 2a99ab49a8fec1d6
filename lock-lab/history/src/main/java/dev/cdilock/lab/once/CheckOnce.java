package dev.cdilock.lab.once;

import dev.cdilock.LockSettings;
import dev.cdilock.lab.once.node.Mode;
import dev.cdilock.lab.support.ClassPath;
import dev.cdilock.lab.support.CommandLine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.FutureTask;

/** The {@code check-once} command. It ends with 0 if all is as promised, 1 if not, and 2 for bad arguments. */
public final class CheckOnce {
    private CheckOnce() {}

    public static void main(String[] args) throws Exception {
        Arguments arguments = CommandLine.parseOrExit(args, Arguments.USAGE, Arguments::parse);
        Path folder = Files.createTempDirectory("once-");
        System.out.println("Seed " + arguments.seed() + "; logs are in " + folder);
        // Side by side, since a run spends much of its time waiting for the leases of dead nodes to end.
        Map<Mode, FutureTask<Outcome>> runs = new EnumMap<>(Mode.class);
        for (Mode mode : arguments.modes()) {
            runs.put(mode, start(mode, arguments, folder.resolve(mode.word())));
        }
        boolean passed = true;
        for (Map.Entry<Mode, FutureTask<Outcome>> run : runs.entrySet()) {
            passed &= report(run.getKey(), run.getValue().get());
        }
        System.exit(passed ? 0 : 1);
    }

    private static FutureTask<Outcome> start(Mode mode, Arguments arguments, Path folder) {
        Duration lease = LockSettings.defaults().lease();
        MessageRun run = new MessageRun(mode, arguments.messages(), lease, arguments.seed(), ClassPath.CURRENT, folder);
        FutureTask<Outcome> task = new FutureTask<>(run::execute);
        new Thread(task, mode.word()).start();
        return task;
    }

    private static boolean report(Mode mode, Outcome outcome) {
        System.out.println("\n" + mode.word());
        outcome.figures().forEach((name, count) -> System.out.printf(Locale.ROOT, "%,10d  %s%n", count, name));
        if (outcome.isAsPromised()) {
            System.out.println("As promised.");
            return true;
        }
        outcome.examples().forEach(System.out::println);
        System.out.println("FAILED");
        return false;
    }
}
