package dev.cdilock.cli;

import dev.cdilock.internal.redis.connect.Errors;
import dev.cdilock.internal.store.Failure;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says in one line what went wrong and what to change, and never a password. */
final class Complaints {
    private static final Pattern LOGIN_OPTION = Pattern.compile("-a.*|--(pass|auth|user).*");
    private static final Pattern ADDRESS_OPTION = Pattern.compile("-p|--(host|port).*");

    /** The first that matches a failure or one of its causes is added to it. */
    private static final List<Advice> ADVICE = List.of(
            new Advice(
                    "unknown command .(?i:sentinel)",
                    "If it is no Sentinel, start the URL with redis:// and unset CDILOCK_REDIS_SENTINEL_MASTER"),
            // The library has said which login that is.
            new Advice("the Sentinel at", ""),
            new Advice(
                    "NOAUTH|WRONGPASS",
                    "Give the login in the URL, or in CDILOCK_REDIS_USERNAME and CDILOCK_REDIS_PASSWORD"),
            new Advice(
                    "unknown command .(?i:get|eval)\\b", "If this is a Sentinel, start the URL with redis-sentinel://"),
            new Advice("NOPERM|ACL failure|executing the script", "The command check says what this user lacks"),
            new Advice("UnknownHostException", "No host has that name"),
            new Advice("PKIX", "For a private CA, set CDILOCK_REDIS_CA_FILE"),
            new Advice("CertificateException", "Use a host name that the certificate has"),
            new Advice("Failed to connect", "Check the host and the port"),
            new Advice("timed out", "Redis may be stalled, or the URL may have rediss for a port with no TLS"),
            new Advice(
                    "reset|end of stream|Unknown reply|SSLException",
                    "The port may need rediss://, or not be Redis's, or be a proxy that lacks a command"));

    private record Advice(Pattern failure, String text) {
        Advice(String failure, String text) {
            this(Pattern.compile(failure), text);
        }
    }

    private Complaints() {}

    /** Picocli's own messages repeat arguments, and a typing error can make a password of any of them. */
    static String aboutArguments(ParameterException error, List<String> args) {
        CommandSpec command = error.getCommandLine().getCommandSpec();
        return mistake(error, command, args) + " See " + command.qualifiedName() + " --help";
    }

    private static String mistake(ParameterException error, CommandSpec command, List<String> args) {
        if (error instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String first = unmatched.getUnmatched().get(0);
            // What is left of a bundle of short options is no argument of its own.
            String which = args.contains(first) ? "Argument " + (args.lastIndexOf(first) + 1) : "An argument";
            return which + " is not one that " + command.name() + " takes." + hint(first, unmatched, command);
        }
        if (error instanceof MissingParameterException missing) {
            return "Give "
                    + missing.getMissing().stream().map(Complaints::spelled).collect(Collectors.joining(" and ")) + ".";
        }
        if (error instanceof OverwrittenOptionException twice) {
            return "Give " + spelled(twice.getOverwritten()) + " only once.";
        }
        ArgSpec argument = error.getArgSpec();
        return argument == null ? "The arguments are wrong." : spelled(argument) + " has a wrong value.";
    }

    private static String hint(String argument, UnmatchedArgumentException unmatched, CommandSpec command) {
        if (LOGIN_OPTION.matcher(argument).matches()) {
            return " The login goes in the URL, or in CDILOCK_REDIS_USERNAME and CDILOCK_REDIS_PASSWORD.";
        }
        if (argument.contains("://") && !argument.startsWith("-")) {
            return " Put --url before a URL.";
        }
        if (ADDRESS_OPTION.matcher(argument).matches()) {
            return " The address goes in --url redis://host:port.";
        }
        if (!argument.startsWith("-")) {
            return switch (command.name()) {
                case "lock-cli" ->
                    " The commands are "
                            + String.join(", ", command.subcommands().keySet()) + ".";
                case "list" -> " For one lock, use show.";
                case "check" -> "";
                default -> " Quote a name that has spaces.";
            };
        }
        List<String> similar = unmatched.getSuggestions();
        return similar.isEmpty() ? "" : " Did you mean " + String.join(" or ", similar) + "?";
    }

    private static String spelled(ArgSpec argument) {
        if (argument instanceof OptionSpec option) {
            return option.longestName() + (option.typeInfo().isBoolean() ? "" : " " + option.paramLabel());
        }
        return argument.paramLabel();
    }

    /** The library quotes a value that is no flag, number or duration, and that may be a URL in the wrong variable. */
    static String aboutInput(BadInput error) {
        return String.valueOf(error.getMessage())
                .replaceAll(":/+[^\\s\"]*:[^\"]*@|://[^\\s\"]*@", "://***@")
                .replace("\n", "; ");
    }

    static String aboutRedis(RuntimeException error) {
        Failure failure = Errors.failure(error, false);
        StringBuilder causes = new StringBuilder();
        String line = failure.reason();
        for (Throwable cause = failure.cause(); cause != null; cause = cause.getCause()) {
            causes.append(cause).append('\n');
            // Jedis keeps the reason, such as "Connection refused", in a cause or in a suppressed exception.
            Throwable reason = cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause;
            if (cause.getCause() == null && reason.getMessage() != null && !line.contains(reason.getMessage())) {
                line = withoutStop(line) + " (" + reason.getMessage() + ")";
            }
        }
        String advice = ADVICE.stream()
                .filter(each -> each.failure().matcher(causes).find())
                .map(Advice::text)
                .findFirst()
                .orElse("");
        line = withoutStop(line.replaceAll("\\bjavax?(\\.\\w+)+Exception: |\\bCDILOCK ", ""));
        return advice.isEmpty() ? line : line + ". " + advice;
    }

    private static String withoutStop(String sentence) {
        return sentence.endsWith(".") ? sentence.substring(0, sentence.length() - 1) : sentence;
    }
}
