package dev.cdilock.internal.config;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses {@code 0}, {@code 300ms}, {@code 2 s}, {@code 10M} and {@code PT2S}. Only zero may go without a unit. */
public final class Durations {
    private static final Pattern AMOUNT_AND_UNIT = Pattern.compile("([0-9]+)\\s*(ms|s|m|h|d)");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "ms", ChronoUnit.MILLIS,
            "s", ChronoUnit.SECONDS,
            "m", ChronoUnit.MINUTES,
            "h", ChronoUnit.HOURS,
            "d", ChronoUnit.DAYS);

    private Durations() {}

    /**
     * Parses a duration that is not negative.
     *
     * @param what names the setting or member, for the message of the {@link IllegalArgumentException}
     */
    public static Duration parse(String what, String text) {
        String plain = text.strip().toLowerCase(Locale.ROOT);
        if (plain.matches("0+")) {
            return Duration.ZERO;
        }
        if (plain.matches("[0-9]+")) {
            throw new IllegalArgumentException(
                    "%s \"%s\" has no unit; write %sms or %ss".formatted(what, text, plain, plain));
        }
        Duration duration;
        try {
            Matcher matcher = AMOUNT_AND_UNIT.matcher(plain);
            duration = matcher.matches()
                    ? Duration.of(Long.parseLong(matcher.group(1)), UNITS.get(matcher.group(2)))
                    : Duration.parse(plain);
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            throw new IllegalArgumentException(
                    "%s \"%s\" is not a duration; write a whole number with ms, s, m, h or d, or ISO-8601 such as PT2S"
                            .formatted(what, text),
                    e);
        }
        if (duration.isNegative()) {
            throw new IllegalArgumentException("%s \"%s\" is negative; write 0 or more".formatted(what, text));
        }
        return duration;
    }
}
