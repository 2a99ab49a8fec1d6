package dev.cdilock.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;
import redis.clients.jedis.exceptions.JedisException;

/** Lists, watches and releases locks, and checks a Redis. Run it with {@code --help} to see how. */
public final class LockCli {
    private LockCli() {}

    /** Runs one command, and ends the JVM with its exit code. */
    public static void main(String[] args) {
        System.exit(run(List.of(args), System.getenv(), Terminal.ofProcess()));
    }

    static int run(List<String> args, Map<String, String> environment, Terminal terminal) {
        Exit exit;
        try {
            exit = dispatch(args, new Options(environment), terminal);
            terminal.flush();
        } catch (Terminal.PipeClosed quietly) {
            exit = Exit.PIPE_CLOSED;
        } catch (ParameterException e) {
            exit = complain(terminal, Complaints.aboutArguments(e, args), Exit.BAD_INPUT);
        } catch (BadInput e) {
            exit = complain(terminal, Complaints.aboutInput(e), Exit.BAD_INPUT);
        } catch (JedisException e) {
            exit = complain(terminal, Complaints.aboutRedis(e), Exit.FAILED);
        } catch (RuntimeException e) {
            // The JVM would print it unescaped, and it may quote what Redis holds.
            exit = complain(terminal, "Failed: " + e, Exit.FAILED);
        }
        return exit.code();
    }

    private static Exit dispatch(List<String> args, Options options, Terminal terminal) {
        // A lock's name may start with an @.
        CommandLine parser = new CommandLine(options).setExpandAtFiles(false);
        ParseResult parsed = parser.parseArgs(args.toArray(String[]::new));
        ParseResult command = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
        if (command.unmatched().contains("-p")) {
            // That is redis-cli's "-h host -p port", which would pass for a successful call for help.
            throw new UnmatchedArgumentException(command.commandSpec().commandLine(), List.of("-p"));
        }
        if (parsed.isVersionHelpRequested() || command.isVersionHelpRequested()) {
            String version = LockCli.class.getPackage().getImplementationVersion();
            terminal.println("lock-cli " + Objects.requireNonNullElse(version, "(not from a jar)"));
            return Exit.OK;
        }
        if (parsed.isUsageHelpRequested() || command.isUsageHelpRequested()) {
            help(command).forEach(terminal::println);
            return Exit.OK;
        }
        if (command.commandSpec().userObject() instanceof Action action) {
            return action.run(options, terminal);
        }
        help(parsed).forEach(terminal::tell);
        return Exit.BAD_INPUT;
    }

    private static List<String> help(ParseResult command) {
        StringWriter text = new StringWriter();
        command.commandSpec().commandLine().usage(new PrintWriter(text), Help.Ansi.OFF);
        return text.toString().lines().toList();
    }

    private static Exit complain(Terminal terminal, String complaint, Exit exit) {
        terminal.tell("lock-cli: " + complaint);
        return exit;
    }
}
