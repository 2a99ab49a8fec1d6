package dev.cdilock.cli;

import dev.cdilock.LockInspector.LockInfo;
import dev.cdilock.LockSettings;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "list", description = "Lists the locks that are held or waited for, longest wait first.")
final class ListCommand implements Action {
    @Override
    public Exit run(Options options, Terminal terminal) {
        LockSettings settings = options.settings();
        List<LockInfo> locks;
        try (StoredLocks stored = new StoredLocks(settings)) {
            locks = stored.list();
        }
        if (options.json()) {
            Json.printLocks(locks, terminal);
        } else if (locks.isEmpty()) {
            terminal.tell(nothingUnder(settings));
        } else {
            new LockText(terminal.escapes()).table(locks).forEach(terminal::println);
        }
        return Exit.OK;
    }

    static String nothingUnder(LockSettings settings) {
        return "No lock is held or waited for under the prefix " + settings.prefix()
                + ". If the application has another cdilock.prefix, add --prefix.";
    }
}
