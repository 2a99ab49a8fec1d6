package dev.cdilock.cli;

import dev.cdilock.LockInspector.LockInfo;
import dev.cdilock.LockSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "show", description = "Shows one lock's holders and waiters.")
final class ShowCommand implements Action {
    static final String NAME_HELP = "The lock's name as list shows it, in single quotes.";

    @Parameters(paramLabel = "NAME", description = NAME_HELP)
    private String spelledName = "";

    @Override
    public Exit run(Options options, Terminal terminal) {
        String name = Escapes.name(spelledName);
        LockSettings settings = options.settings();
        LockInfo lock;
        try (StoredLocks stored = new StoredLocks(settings)) {
            lock = stored.find(name).orElse(null);
        }
        if (lock == null) {
            terminal.tell(noSuchLock(settings));
            return Exit.NO;
        }
        if (options.json()) {
            terminal.println(Json.lock(lock));
        } else {
            new LockText(terminal.escapes()).details(lock, Grant.of(lock)).forEach(terminal::println);
        }
        return Exit.OK;
    }

    /** It leaves the name out, which may be a URL that lacks its {@code --url}. */
    static String noSuchLock(LockSettings settings) {
        return "No lock of that name is held or waited for under the prefix " + settings.prefix()
                + ". Give the name as list shows it, in single quotes.";
    }
}
