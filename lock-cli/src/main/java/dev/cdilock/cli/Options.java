package dev.cdilock.cli;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.config.SettingSource;
import dev.cdilock.internal.config.SettingsReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** What every command takes, before or after its name. */
@Command(
        name = "lock-cli",
        description = "Shows who holds cdi-lock's locks, and who waits.",
        subcommands = {
            ListCommand.class,
            ShowCommand.class,
            WatchCommand.class,
            ReleaseCommand.class,
            CheckCommand.class
        },
        synopsisSubcommandLabel = "COMMAND",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        footer = {
            "",
            "The library's variables work too, such as CDILOCK_REDIS_URL,",
            "CDILOCK_REDIS_PASSWORD and CDILOCK_REDIS_CA_FILE.",
            "",
            "Exit codes: 0 done; 1 no such lock, not released, or unfit; 2 a bad argument",
            "or setting; 3 Redis did not answer, or refused."
        })
final class Options {
    private final Map<String, String> environment;

    @Option(
            names = {"-u", "--url"},
            paramLabel = "URL",
            scope = ScopeType.INHERIT,
            description =
                    "The Redis, as redis://host:6379, redis://host1,host2 or redis-sentinel://host1,host2#mymaster."
                            + " For TLS, start with rediss.")
    private @Nullable String url;

    @Option(
            names = "--prefix",
            paramLabel = "PREFIX",
            scope = ScopeType.INHERIT,
            description = "The application's cdilock.prefix, if it sets one.")
    private @Nullable String prefix;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON.")
    private boolean json;

    Options(Map<String, String> environment) {
        this.environment = environment;
    }

    boolean json() {
        return json;
    }

    /** An option wins over a system property, and that over a variable. */
    LockSettings settings() {
        Properties properties = (Properties) System.getProperties().clone();
        Map<String, String> variables = new HashMap<>(environment);
        if (url != null) {
            properties.setProperty("cdilock.redis.url", filled("--url", url));
            properties.remove("cdilock.redis.nodes");
            variables.remove("CDILOCK_REDIS_URL");
            variables.remove("CDILOCK_REDIS_NODES");
        }
        if (prefix != null) {
            properties.setProperty("cdilock.prefix", filled("--prefix", prefix));
            variables.remove("CDILOCK_PREFIX");
        }
        LockSettings settings = read(new SettingsReader(SettingSource.of(properties, Variables.expanded(variables))));
        if (settings.redisUrl().isEmpty() && settings.redisNodes().isEmpty()) {
            throw new BadInput("Say where Redis is: add --url redis://host:6379, or set CDILOCK_REDIS_URL");
        }
        return settings;
    }

    /** A shell variable that is not set must not lead to some other application's locks. */
    private static String filled(String option, String value) {
        if (value.isBlank()) {
            throw new BadInput(option + " is empty");
        }
        return value;
    }

    private static LockSettings read(SettingsReader reader) {
        try {
            reader.requireKeysToCount();
            return reader.read();
        } catch (IllegalArgumentException e) {
            throw new BadInput(e);
        }
    }
}
