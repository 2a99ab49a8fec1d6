package dev.cdilock.cli;

import dev.cdilock.LockInspector.LockInfo;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.store.Tokens;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import redis.clients.jedis.exceptions.JedisConnectionException;

@Command(name = "release", description = "Takes a lock from one holder, which may still be working. It asks first.")
final class ReleaseCommand implements Action {
    @Parameters(paramLabel = "NAME", description = ShowCommand.NAME_HELP)
    private String spelledName = "";

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            required = true,
            description =
                    "The holder's token, all digits, from list or show. A holder that Redis has let in since is safe.")
    private long token;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask.")
    private boolean yes;

    @Override
    public Exit run(Options options, Terminal terminal) {
        String name = Escapes.name(spelledName);
        LockSettings settings = options.settings();
        if (!yes && !terminal.isInteractive()) {
            throw new BadInput("Nothing was released, since there is no terminal to ask on. Add --yes to go ahead");
        }
        boolean isReleased =
                introduce(name, settings, terminal) && confirm(terminal) && release(name, settings, terminal);
        if (options.json()) {
            terminal.println(Json.release(isReleased));
        } else if (isReleased) {
            terminal.println("Released.");
        }
        return isReleased ? Exit.OK : Exit.NO;
    }

    /** Shows what would be released, and tells whether there is any such thing. */
    private boolean introduce(String name, LockSettings settings, Terminal terminal) {
        try (StoredLocks stored = new StoredLocks(settings)) {
            LockInfo lock = stored.find(name).orElse(null);
            if (lock == null) {
                terminal.tell("Nothing was released. " + ShowCommand.noSuchLock(settings));
                return false;
            }
            List<Grant> grants = Grant.of(lock).stream()
                    .filter(grant -> Tokens.baseOf(grant.holder().token()) == Tokens.baseOf(token))
                    .toList();
            if (grants.isEmpty()) {
                terminal.tell(
                        "Nothing was released. No holder of this lock has that token; show gives the present ones.");
                return false;
            }
            new LockText(terminal.escapes()).details(lock, grants).forEach(terminal::tell);
            terminal.tell("");
            if (!stored.mayPublish(name)) {
                terminal.tell("Redis refuses PUBLISH, so the holder would learn of this only at its next renewal.");
            }
            return true;
        }
    }

    private boolean confirm(Terminal terminal) {
        if (yes) {
            return true;
        }
        terminal.tell("The next waiter enters at once, though this holder may still be working.");
        boolean isConfirmed = terminal.saysYes("Release it?");
        if (!isConfirmed) {
            terminal.tell("Nothing was released.");
        }
        return isConfirmed;
    }

    /** It connects anew, since the question may have outlasted a connection or a primary. */
    private boolean release(String name, LockSettings settings, Terminal terminal) {
        try (StoredLocks stored = new StoredLocks(settings)) {
            try {
                boolean wasHeld = stored.release(name, token);
                if (!wasHeld) {
                    terminal.tell("Nothing was released. That holder has left in the meantime.");
                }
                return wasHeld;
            } catch (JedisConnectionException e) {
                terminal.tell("The lock may have been released. See with show, or run this again, which is safe.");
                throw e;
            }
        }
    }
}
