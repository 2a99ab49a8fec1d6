package dev.cdilock.cli;

import dev.cdilock.LockInspector.LockInfo;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.config.Durations;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import redis.clients.jedis.exceptions.JedisException;

/** A Redis that fails at the start ends it. One that fails later does not, since that is when people watch. */
@Command(name = "watch", description = "Refreshes the list, or one lock, until Ctrl-C.")
final class WatchCommand implements Action {
    private static final Duration SHORTEST_INTERVAL = Duration.ofMillis(100);
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm:ss");

    /** With the headings, these fit a screen of 24 lines. */
    private static final int ROWS_ON_A_SCREEN = 20;

    @Parameters(paramLabel = "NAME", arity = "0..1", description = ShowCommand.NAME_HELP)
    private @Nullable String spelledName;

    @Option(
            names = {"-n", "--interval"},
            paramLabel = "TIME",
            converter = Interval.class,
            description = "The pause between refreshes, such as 500ms or 5s, and at least 100ms. The default is 2s.")
    private Duration interval = Duration.ofSeconds(2);

    /** A bare number is seconds, as for {@code watch -n}. */
    static final class Interval implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            Duration interval = Durations.parse("--interval", text.matches("[0-9.]+") ? text + "s" : text);
            if (interval.compareTo(SHORTEST_INTERVAL) < 0) {
                throw new IllegalArgumentException("too short");
            }
            return interval;
        }
    }

    @Override
    public Exit run(Options options, Terminal terminal) {
        String name = spelledName == null ? null : Escapes.name(spelledName);
        LockSettings settings = options.settings();
        try (StoredLocks stored = new StoredLocks(settings)) {
            print(read(stored, name), settings, options, terminal);
            while (true) {
                terminal.flush();
                TimeUnit.SECONDS.sleep(interval.toSeconds());
                TimeUnit.MILLISECONDS.sleep(interval.toMillisPart());
                try {
                    stored.refresh();
                    print(read(stored, name), settings, options, terminal);
                } catch (JedisException e) {
                    printFailure(Complaints.aboutRedis(e), options, terminal);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Exit.OK;
        }
    }

    private static List<LockInfo> read(StoredLocks stored, @Nullable String name) {
        return name == null ? stored.list() : stored.find(name).stream().toList();
    }

    private void print(List<LockInfo> locks, LockSettings settings, Options options, Terminal terminal) {
        if (options.json()) {
            Json.printLocks(locks, terminal);
            return;
        }
        long waiters = locks.stream().mapToLong(LockInfo::waiters).sum();
        startFrame("locks: " + locks.size() + ", waiters: " + waiters, terminal);
        if (locks.isEmpty()) {
            terminal.println(
                    spelledName == null ? ListCommand.nothingUnder(settings) : ShowCommand.noSuchLock(settings));
            return;
        }
        int most = terminal.isInteractive() ? ROWS_ON_A_SCREEN : Integer.MAX_VALUE;
        List<String> table = new LockText(terminal.escapes()).table(locks.subList(0, Math.min(most, locks.size())));
        table.stream().limit(most + 1L).forEach(terminal::println);
        if (locks.size() > most || table.size() - 1 > most) {
            terminal.println("... and more, which list shows");
        }
    }

    /** It takes the table's place, so that nobody reads old locks as the present ones. */
    private static void printFailure(String failure, Options options, Terminal terminal) {
        if (options.json()) {
            terminal.tell("lock-cli: " + failure);
        } else {
            startFrame(failure, terminal);
        }
    }

    private static void startFrame(String summary, Terminal terminal) {
        if (terminal.isInteractive()) {
            terminal.clearScreen();
        }
        terminal.println(CLOCK.format(LocalTime.now(ZoneId.systemDefault())) + "  " + summary);
    }
}
