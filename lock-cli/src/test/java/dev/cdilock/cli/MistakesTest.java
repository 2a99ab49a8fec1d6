package dev.cdilock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.testkit.RedisServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MistakesTest {
    private static final RedisServer REDIS = RedisServer.start("--requirepass", "right one");
    private static final String ADDRESS = "127.0.0.1:" + REDIS.port();

    @AfterAll
    static void stop() {
        REDIS.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            list redis://:hunter2@HOST                    | 2 | Put --url before a URL
            redis://:hunter2@HOST list                    | 2 | Put --url before a URL
            list --ur1=redis://:hunter2@HOST              | 2 | Did you mean --url
            list --password hunter2                       | 2 | CDILOCK_REDIS_PASSWORD
            list -ahunter2                                | 2 | CDILOCK_REDIS_PASSWORD
            list --json=hunter2                           | 2 | --json has a wrong value
            list --prefix --url=redis://:hunter2@HOST     | 2 | Give --prefix PREFIX
            list -u redis://HOST -u redis://:hunter2@HOST | 2 | only once
            list --url redis://:a hunter2@HOST            | 2 | Argument 4
            list --url redis://:hunter2#@HOST             | 2 | percent-encode
            list --url hunter2@HOST                       | 2 | starts with redis://
            list --url=                                   | 2 | --url is empty
            list                                          | 2 | Say where Redis is
            list -h 127.0.0.1 -p 1 -a hunter2             | 2 | The address goes in --url
            list dish:7                                   | 2 | use show
            lsit                                          | 2 | The commands are list,
            show                                          | 2 | Give NAME
            release a                                     | 2 | Give --token TOKEN
            release a --token redis://:hunter2@HOST       | 2 | --token TOKEN has a wrong value
            watch -n 0                                    | 2 | --interval TIME has a wrong value
            list --url redis://:hunter2@HOST              | 3 | WRONGPASS
            check --url redis://me:hunter2@HOST           | 3 | WRONGPASS
            watch --url redis://:hunter2@HOST             | 3 | WRONGPASS
            check --url redis://HOST                      | 3 | CDILOCK_REDIS_PASSWORD
            """)
    void aMistakeGetsOneLineWithTheFixAndNoPassword(String typed, int exit, String fix) {
        assertThat(new Cli().run(typed.replace("HOST", ADDRESS).split(" ", -1)).complaint(exit))
                .contains(fix)
                .doesNotContain("hunter2");
    }

    @Test
    void aClosedPortIsNamed() {
        String address = "127.0.0.1:" + RedisServer.freePort();

        assertThat(Cli.at("redis://:hunter2@" + address).run("list").complaint(3))
                .contains(address, "refused")
                .doesNotContain("hunter2");
    }

    @Test
    void aServerThatRepeatsTheLoginHasItCutOff() {
        try (RedisServer noAuth = RedisServer.start("--rename-command", "AUTH", "")) {
            assertThat(Cli.at("redis://:hunter2@127.0.0.1:" + noAuth.port())
                            .run("check")
                            .complaint(3))
                    .contains("unknown command")
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void aUrlInTheWrongVariableIsNotRepeated() {
        assertThat(Cli.at(REDIS.uri())
                        .with("CDILOCK_REDIS_TLS", "rediss://me:hunter2@" + ADDRESS)
                        .with("CDILOCK_GRACE", "5")
                        .run("list")
                        .complaint(2))
                .contains("cdilock.redis.tls", "cdilock.grace")
                .doesNotContain("hunter2");
    }

    @Test
    void aMisspeltVariableIsRefusedSinceItWouldShowTheWrongLocks() {
        assertThat(Cli.at(REDIS.uri()).with("CDILOCK_PREFX", "shop").run("list").complaint(2))
                .contains("CDILOCK_PREFX is not a setting");
    }

    @Test
    void theLibrarysVariablesWorkAndAnOptionWinsOverThem() {
        Stored.hold(REDIS, "dish:7");
        Cli cli = new Cli().with("CDILOCK_REDIS_PASSWORD", "right one");

        assertThat(cli.with("CDILOCK_REDIS_NODES", ADDRESS).run("list").names()).containsExactly("dish:7");
        assertThat(cli.with("CDILOCK_PREFIX", "shop").run("list").names()).isEmpty();
        assertThat(cli.run("--url", "redis://" + ADDRESS + "?protocol=3", "list", "--prefix", "cdilock")
                        .names())
                .containsExactly("dish:7");
    }

    @Test
    void aVariableMayReferToOthersAsInTheApplication() {
        Stored.hold(REDIS, "dish:7");
        Cli cli = Cli.at("redis://${redis.host}:${REDIS_PORT:" + REDIS.port() + "}")
                .with("CDILOCK_REDIS_PASSWORD", "${SECRET}")
                .with("SECRET", "right one");

        assertThat(cli.run("list").complaint(2)).contains("CDILOCK_REDIS_URL refers to a variable that is not set");
        assertThat(cli.run("list", "--url", "redis://" + ADDRESS).names()).containsExactly("dish:7");
        assertThat(cli.with("REDIS_HOST", "127.0.0.1").run("list").names()).containsExactly("dish:7");
        assertThat(cli.with("CDILOCK_REDIS_PASSWORD", "${hunter2}").run("list").complaint(2))
                .contains("CDILOCK_REDIS_PASSWORD")
                .doesNotContain("hunter2");
    }

    @Test
    void anEscapedExpressionIsText() {
        try (RedisServer redis = RedisServer.start("--requirepass", "a${b}")) {
            Cli cli = Cli.at("redis://127.0.0.1:" + redis.port()).with("CDILOCK_REDIS_PASSWORD", "a\\${b}");

            assertThat(cli.run("list").exit()).isZero();
        }
    }

    @Test
    void helpNeedsNoRedisAndNoCommandIsAMistake() {
        assertThat(new Cli().run("--help").out()).contains("list", "show", "watch", "release", "check", "Exit codes");
        assertThat(new Cli().run("release", "--help").out()).contains("--token", "--yes", "--url");
        assertThat(new Cli().run().exit()).isEqualTo(2);
    }
}
