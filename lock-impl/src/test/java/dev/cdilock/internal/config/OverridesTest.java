package dev.cdilock.internal.config;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.eclipse.microprofile.config.Config;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OverridesTest {
    private static final Overrides.Target BOOK =
            new Overrides.Target(List.of("shop.Seats", "shop.Base"), "book", false);
    private static final Overrides.Target OF_THE_CLASS = new Overrides.Target(List.of("shop.Seats"), "book", true);

    @Test
    void theMostSpecificLineWinsAndTheOthersAreNoMistake() {
        String[] lines = {
            "shop.Seats/book/Locked/maxWait=1s",
            "shop.Base/book/Locked/maxWait=2s",
            "shop.Seats/Locked/maxWait=3s",
            "shop.Base/Locked/maxWait=4s",
            "Locked/maxWait=5s"
        };
        for (int first = 0; first < lines.length; first++) {
            Overrides overrides = overrides(Arrays.copyOfRange(lines, first, lines.length));
            MethodValues values = overrides.of(BOOK);

            assertThat(values.duration("maxWait", "${unset}")).contains(ofSeconds(first + 1));
            assertThat(values.duration("lease", "")).isEmpty();
            assertThat(values.applied()).containsExactly(lines[first]);
            assertThat(overrides.unmatched()).isEmpty();
        }
    }

    @Test
    void aDurationTakesASettingOrItsDefault() {
        MethodValues values = overrides("seat.wait= 7s ", "seconds=2", "blank=").of(BOOK);

        assertThat(values.duration("maxWait", "${seat.wait:3s}")).contains(ofSeconds(7));
        assertThat(values.duration("maxWait", "${unset:3s}")).contains(ofSeconds(3));
        assertThat(values.duration("maxWait", "${blank:3s}")).contains(ofSeconds(3));
        assertThat(values.duration("maxWait", "${seconds}s")).contains(ofSeconds(2));
        assertThat(values.duration("maxHold", "${unset:}")).isEmpty();
        assertThat(values.setting("unset:eu:west")).isEqualTo("eu:west");
        assertThat(values.applied()).containsExactly("seat.wait=7s", "seconds=2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            other=1                          | ${seat.wait}   | the setting seat.wait has no value
            seat.wait=5                      | ${seat.wait}   | maxWait = "${seat.wait}": "5" has no unit
            other=1                          | ${:3s}         | names no setting
            other=1                          | ${a:${b}}      | are plain text
            other=1                          | ${seat.wait    | is not a duration
            shop.Seats/Locked/maxWait=soon   | 1s             | shop.Seats/Locked/maxWait "soon" is not a duration
            """)
    void aMissingOrBadValueIsRefusedByItsKey(String line, String written, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> overrides(line).of(BOOK).duration("maxWait", written))
                .withMessageContaining(reason);
    }

    @Test
    void aBadLineIsRefusedThoughAnotherWins() {
        MethodValues values =
                overrides("shop.Seats/Locked/lease=1s", "Locked/lease=1").of(BOOK);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> values.duration("lease", ""))
                .withMessageContaining("Locked/lease \"1\" has no unit");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 50})
    void aSemaphoreTakesAnyNumberOfPermits(int permits) {
        assertThat(overrides("Locked/permits=" + permits).of(BOOK).permits(3, false))
                .isEqualTo(permits);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "many", "2.5", "99999999999"})
    void whatIsNoNumberOfPermitsIsRefusedByItsKey(String value) {
        for (int written : List.of(1, 3)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(
                            () -> overrides("Locked/permits=" + value).of(BOOK).permits(written, false))
                    .withMessageContaining("Locked/permits \"" + value + "\"");
        }
    }

    @Test
    void aLineThatNamesAnExclusiveOrSharedLockCannotGiveItPermits() {
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        overrides("shop.Seats/book/Locked/permits=2").of(BOOK).permits(1, false))
                .withMessageContainingAll("shop.Seats/book/Locked/permits=2", "exclusion");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> overrides("shop.Seats/Locked/permits=2")
                        .of(OF_THE_CLASS)
                        .permits(1, false))
                .withMessageContainingAll("shop.Seats/Locked/permits=2", "exclusion");
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        overrides("shop.Seats/book/Locked/permits=2").of(BOOK).permits(1, true))
                .withMessageContaining("a shared lock has no permits");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Locked/permits", "shop.Seats/Locked/permits"})
    void aLineForManyMethodsPassesOverTheExclusiveOnes(String key) {
        Overrides overrides = overrides(key + "=5");

        assertThat(overrides.of(BOOK).permits(1, false)).isOne();
        assertThat(overrides.of(BOOK).permits(1, true)).isOne();
        assertThat(overrides.unmatched()).singleElement().asString().startsWith(key + " overrides nothing");
        assertThat(overrides.mistaken()).isEmpty();

        assertThat(overrides.of(BOOK).permits(2, false)).isEqualTo(5);
        assertThat(overrides.unmatched()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "shop.Seat/book/Locked/maxWait",
                "shop.Seats/cancel/Locked/maxWait",
                "Seats/Locked/maxWait",
                "shop.Seats/book/Locked/maxwait",
                "shop.Seats/book/locked/maxWait",
                "Locked/max-wait",
                "Locked/enabled",
                "shop.Seats/book/Locked/shared"
            })
    void aLineThatMatchesNothingIsNamed(String key) {
        Overrides overrides = overrides(key + "=1s", "Retry/maxRetries=1", "account.locked.enabled=true");

        assertThat(overrides.of(BOOK).duration("maxWait", "")).isEmpty();
        assertThat(overrides.unmatched()).singleElement().asString().startsWith(key + " overrides nothing");
    }

    @Test
    void environmentVariablesOverrideAndEachStrayOneIsNamedOnce() {
        Map<String, String> environment = Map.of(
                "SHOP_SEATS_BOOK_LOCKED_MAXWAIT", "4s",
                "SHOP_SEATS_BOOK_LOCKED_MAX_HOLD", "1m",
                "LOCKED_ENABLED", "false",
                "ACCOUNT_LOCKED_ENABLED", "true");
        Config config = new SmallRyeConfigBuilder()
                .withSources(new EnvConfigSource(environment, 300))
                .build();
        Overrides overrides = new Overrides(
                new SettingSource(config.getPropertyNames(), key -> config.getOptionalValue(key, String.class)));

        assertThat(overrides.of(BOOK).duration("maxWait", "1s")).contains(ofSeconds(4));
        assertThat(overrides.unmatched())
                .map(warning -> warning.substring(0, warning.indexOf(' ')))
                .containsExactly("LOCKED_ENABLED", "SHOP_SEATS_BOOK_LOCKED_MAX_HOLD");
        assertThat(overrides.mistaken()).singleElement().asString().startsWith("SHOP_SEATS_BOOK_LOCKED_MAX_HOLD");
    }

    @Test
    void aBuildChecksAllThatDependsOnNoSetting() {
        MethodValues values = Overrides.notKnownYet().of(BOOK);

        assertThat(values.duration("maxWait", "${unset}")).isEmpty();
        assertThat(values.setting("unset")).isNotEmpty();
        assertThatIllegalArgumentException().isThrownBy(() -> values.duration("maxWait", "5"));
        assertThatIllegalArgumentException().isThrownBy(() -> values.duration("maxWait", "${:3s}"));
    }

    private static Overrides overrides(String... lines) {
        Properties properties = new Properties();
        for (String line : lines) {
            String[] keyAndValue = line.split("=", 2);
            properties.setProperty(keyAndValue[0], keyAndValue[1]);
        }
        return new Overrides(SettingSource.of(properties));
    }
}
