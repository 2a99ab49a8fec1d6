package dev.cdilock.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UsersTextTest {
    private static final RedisServer REDIS = RedisServer.start();

    /** Escape, bell, delete, a one-byte CSI, a right-to-left override, an isolate and a line separator. */
    private static final String CONTROLS = text(0x1b, 0x07, 0x7f, 0x9b, 0x202e, 0x2066, 0x2028);

    private static final String ANY_CONTROL = "[\\p{Cc}\\p{Cf}\\p{Zl}&&[^\\n]]";

    private static final List<String> NAMES = List.of(
            "a" + CONTROLS + "\r\n\t\0",
            "literal \\x{1b}",
            "DOMAIN\\user\\",
            " two  spaces ",
            "--json",
            "@pom.xml",
            "${sys:user.name} $1 %s {a}:lock:*",
            "\"quoted\"",
            "crème 寿司 " + text(0x1f355, 0xfffd, 0xa0));

    private final Cli cli = Cli.at(REDIS.uri());

    private static String text(int... codePoints) {
        return new String(codePoints, 0, codePoints.length);
    }

    @BeforeEach
    void empty() {
        REDIS.command("FLUSHALL");
    }

    @AfterAll
    static void stop() {
        REDIS.close();
    }

    @Test
    void noControlCharacterOfANameThreadNodeOrMethodIsPrinted() {
        String name = "name" + CONTROLS;
        Stored.hold(REDIS, name, "0 0;;thread%1$s node%1$s method%1$s".formatted(CONTROLS));

        for (Cli.Result result : List.of(
                cli.run("list"),
                cli.run("list", "--json"),
                cli.run("show", name),
                Cli.at(REDIS.uri()).readingWhile(output -> false).run("watch", name),
                cli.run("release", name, "--token", Stored.TOKEN, "--yes"))) {
            assertThat(result.out() + result.err())
                    .contains("name\\", "thread\\", "node\\", "method\\")
                    .doesNotContainPattern(ANY_CONTROL);
        }
    }

    @Test
    void noControlCharacterOfAnErrorFromRedisIsPrinted() {
        try (FaultProxy proxy = FaultProxy.to(REDIS.port())) {
            proxy.failAll(FaultProxy.command("SCAN"), "ERR no" + CONTROLS);
            Cli proxied = Cli.at("redis://127.0.0.1:" + proxy.port());

            assertThat(proxied.run("list").complaint(3)).contains("no\\x{1b}").doesNotContainPattern(ANY_CONTROL);
            assertThat(proxied.run("check").out()).contains("no\\x{1b}").doesNotContainPattern(ANY_CONTROL);
        }
    }

    @Test
    void everyNameAsListShowsItWorksInShowAndRelease() {
        for (Charset locale : List.of(UTF_8, US_ASCII)) {
            NAMES.forEach(name -> Stored.hold(REDIS, name));
            List<String> shown = cli.in(locale).run("list").names();

            assertThat(shown.stream()
                            .map(name -> cli.run("show", name, "--json").json().getAsJsonObject())
                            .map(lock -> lock.get("name").getAsString()))
                    .containsExactlyInAnyOrderElementsOf(NAMES);
            shown.forEach(name -> cli.run("release", name, "--token", Stored.TOKEN, "--yes"));
            assertThat(REDIS.command("DBSIZE")).isEqualTo(0L);
        }
    }

    @Test
    void ordinaryTextIsLeftAloneAsFarAsTheLocaleHasIt() {
        assertThat(new Escapes(UTF_8).exact("crème 寿司 DOMAIN\\user")).isEqualTo("crème 寿司 DOMAIN\\user");
        assertThat(new Escapes(ISO_8859_1).exact("crème 寿")).isEqualTo("crème \\x{5bff}");
    }

    @Test
    void aNameThatTheLocaleHasMangledOrThatNoLockCanHaveIsRefused() {
        assertThat(cli.run("show", "cr" + text(0xfffd) + "me").complaint(2)).contains("LC_ALL");
        assertThat(cli.run("show", "").complaint(2)).contains("empty");
        assertThat(cli.run("show", "\\x{d800}").complaint(2)).contains("surrogate");
    }
}
