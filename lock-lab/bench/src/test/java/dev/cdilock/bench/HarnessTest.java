package dev.cdilock.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cdilock.LockInspector;
import dev.cdilock.bench.Load.Body;
import dev.cdilock.lab.support.database.Postgres;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.RedisServer;
import java.nio.file.Path;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import redis.clients.jedis.Jedis;

/** Shows that each part runs. It asserts nothing about speed. */
@Tag("wide")
class HarnessTest {
    private static final Duration BRIEFLY = Duration.ofMillis(50);
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Path RELEASE = Path.of("../../target/release");
    private static final Fork FORK = new Fork(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"), RELEASE);

    private static RedisServer redis;

    @BeforeAll
    static void startRedis() {
        redis = RedisServer.start();
    }

    @AfterAll
    static void stopRedis() {
        redis.close();
    }

    @ParameterizedTest
    @EnumSource(
            names = {"RELEASED", "LIMIT"},
            mode = EnumSource.Mode.EXCLUDE)
    void everySubjectExcludesAcrossNodes(Subject subject) {
        try (Nodes nodes = nodes(subject, Body.GET_AND_SET);
                Jedis direct = new Jedis(Subject.HOST, redis.port())) {
            await().atMost(PATIENCE)
                    .until(
                            () -> new Trial(nodes, direct, Workload.HOT_WORK.load()).run(WarmUp.NONE, BRIEFLY),
                            sample -> sample.cyclesPerSecond() > 0 && sample.roundTrips() > 0);
        }
    }

    private static Nodes nodes(Subject subject, Body body) {
        return new Nodes(subject, body, new Servers(redis.port()));
    }

    @ParameterizedTest
    @CsvSource({"REDISSON,BASKET", "LIMIT,SOLO", "LIMIT,HOT_WORK"})
    void aGroupedLockAndTheLimitsRun(Subject subject, Workload workload) {
        Load load = subject == Subject.LIMIT ? workload.load().atItsLimit() : workload.load();
        try (Nodes nodes = nodes(subject, load.body());
                Jedis direct = new Jedis(Subject.HOST, redis.port())) {
            await().atMost(PATIENCE)
                    .until(
                            () -> new Trial(nodes, direct, load).run(WarmUp.NONE, BRIEFLY),
                            sample -> sample.cyclesPerSecond() > 0);
        }
    }

    @Test
    void transactionsOnOneRowLoseNoUpdateAndOnlyOursAreFenced() throws Exception {
        try (Postgres postgres = new Postgres();
                Jedis direct = new Jedis(Subject.HOST, redis.port())) {
            for (Subject subject : List.of(Subject.LIMIT, Subject.CDILOCK)) {
                try (Nodes nodes = new Nodes(subject, Body.TRANSACTION, new Servers(redis.port(), postgres.url()))) {
                    await().atMost(PATIENCE)
                            .until(
                                    () -> new Trial(nodes, direct, Workload.ONE_ROW.load()).run(WarmUp.NONE, BRIEFLY),
                                    sample -> sample.cyclesPerSecond() > 0
                                            && sample.unrelatedQuery().medianMillis() > 0);

                    nodes.database(0).autoCommitting(connection -> {
                        try (Statement statement = connection.createStatement()) {
                            ThrowingCallable fence = () -> assertThat(statement
                                            .executeQuery("SELECT 1 FROM cdilock_fence WHERE token > 0")
                                            .next())
                                    .isTrue();
                            assertThat(catchThrowable(fence) == null).isEqualTo(subject == Subject.CDILOCK);
                        }
                    });
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CDILOCK", "REDISSON"})
    void everyModeRunsAfterTheOthersOnOneRedis(Subject subject) {
        try (Nodes nodes = nodes(subject, Body.EMPTY);
                Jedis direct = new Jedis(Subject.HOST, redis.port())) {
            for (Mode mode : Mode.values()) {
                Load load = new Load(2, 5, Load.Names.ONE, Body.EMPTY).in(mode);
                await().atMost(PATIENCE)
                        .until(
                                () -> new Trial(nodes, direct, load).run(WarmUp.NONE, BRIEFLY),
                                sample -> sample.cyclesPerSecond() > 0);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"PLAIN,1", "FAIR,1", "PERMITS,8", "SHARED,64"})
    void aLockHasRoomForAsManyAsItsModeAllows(Mode mode, int room) {
        Occupancy occupancy = new Occupancy(mode);
        assertThat(IntStream.range(0, 64).filter(thread -> occupancy.enter()).count())
                .isEqualTo(room);
    }

    @Test
    void everyCrowdGathersIsVisitedAndDrains() throws Exception {
        try (RedisServer own = RedisServer.start()) {
            CrowdTrial trial =
                    new CrowdTrial(List.of(own.port()), List.of(CrowdKind.values()), List.of(20), BRIEFLY, BRIEFLY);
            assertThat(FORK.run(trial)).hasSameSizeAs(CrowdKind.values()).allSatisfy(sample -> {
                assertThat(sample.failures()).isZero();
                assertThat(sample.micros(CrowdStep.ACQUIRE)).isPositive();
                assertThat(sample.micros(CrowdStep.RELEASE)).isPositive();
            });
        }
    }

    @Test
    void aLockThatDoesNotExcludeFailsTheTrial() {
        try (Nodes nodes = nodes(Subject.LIMIT, Body.GET_AND_SET);
                Jedis direct = new Jedis(Subject.HOST, redis.port())) {
            Load unlocked = new Load(1, 8, Load.Names.ONE, Body.GET_AND_SET);
            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThatThrownBy(
                                    () -> new Trial(nodes, direct, unlocked).run(WarmUp.NONE, BRIEFLY))
                            .hasMessageStartingWith("Exclusion failed"));
        }
    }

    @Test
    void aFreshJvmMeasuresEveryWorkloadThroughTheDelayProxy() throws Exception {
        try (DelayedLink link = DelayedLink.to(redis.port())) {
            assertThat(round(Network.DELAYED, link.port(), "--subjects", "cdilock", "--lineup", "full"))
                    .extracting(Heat.Result::workload)
                    .containsExactly(
                            Workload.SOLO,
                            Workload.TRANSFER,
                            Workload.BASKET,
                            Workload.SPREAD,
                            Workload.HOT,
                            Workload.HOT_WORK,
                            Workload.RELAY);
        }
    }

    @Test
    void theReleaseRunsInAJvmThatHasItsJars() throws Exception {
        assumeTrue(Release.isBuiltIn(RELEASE), "The release is not built. Run ./build-release.");

        assertThat(round(Network.LOOPBACK, redis.port(), "--subjects", "cdilock,released", "--workloads", "solo"))
                .extracting(Heat.Result::subject)
                .containsExactly(Subject.CDILOCK, Subject.RELEASED);
    }

    private static List<Heat.Result> round(Network network, int port, String... options) throws Exception {
        Stream<String> brief = Stream.of("--warm-up", "0.05", "--measure", "0.1", "--slice", "0.05");
        Plan plan = Plan.parse(Stream.concat(brief, Stream.of(options)).toArray(String[]::new));
        return new Round(1, plan, redis.port(), Map.of(network, new Servers(port)), FORK).run();
    }

    @Test
    void aPausedTrialHoldsNoLockAndGoesOnInItsNextSlice() throws Exception {
        try (Nodes nodes = nodes(Subject.CDILOCK, Body.EMPTY);
                RedisLocks other = RedisLocks.builder(Subject.uri(redis.port())).build();
                Jedis direct = new Jedis(Subject.HOST, redis.port())) {
            Trial trial = new Trial(nodes, direct, Workload.HOT.load());
            trial.warmUp(new WarmUp(BRIEFLY));
            assertThat(other.inspector()
                            .find("dish:0")
                            .map(LockInspector.LockInfo::holders)
                            .orElse(List.of()))
                    .isEmpty();
            double scriptCalls = Counters.read(direct).scriptCalls();

            await().atMost(PATIENCE).until(() -> {
                trial.measure(BRIEFLY);
                return Counters.read(direct).scriptCalls() > scriptCalls + 10;
            });
            trial.finish();
        }
    }

    @Test
    void theCurrentCodeCannotPassForTheRelease() {
        assertThatThrownBy(() -> Subject.RELEASED.connect(redis.port(), Body.EMPTY))
                .hasMessageContaining("wrong jars");
    }

    @ParameterizedTest
    @CsvSource({"0,1", "3,4", "99,10"})
    void aWarmUpEndsWithTheFirstQuietSpellOrAtItsLimit(int busySpells, int spells) throws InterruptedException {
        AtomicInteger readings = new AtomicInteger();

        new WarmUp(Duration.ofMillis(1)).await(() -> Math.min(readings.incrementAndGet() / 2, busySpells));

        assertThat(readings).hasValue(2 * spells);
    }

    @Test
    void manyLeasesAreTakenAndReleased() throws Exception {
        assertThat(new ManyLeases(redis.port(), 300, BRIEFLY).run().lost()).isZero();
    }

    @Test
    void eachCaseOfTheFenceIsMeasured() throws Exception {
        assertThat(FORK.run(new FenceTrial(redis.port(), BRIEFLY, BRIEFLY)))
                .containsOnlyKeys(FencedLedger.Fencing.values())
                .allSatisfy((fencing, micros) -> assertThat(micros).isPositive());
    }

    @Test
    void aFirstAndARepeatedCallAreMeasuredWithEachKindOfMark() throws Exception {
        try (Postgres postgres = new Postgres()) {
            assertThat(FORK.run(new OnceTrial(redis.port(), postgres.url(), BRIEFLY, BRIEFLY)))
                    .containsOnlyKeys(OnceCalls.Case.values())
                    .allSatisfy((which, micros) -> assertThat(micros).isPositive());
        }
    }

    @Test
    void bothSidesOfTheAnnotationBenchmarkRun() {
        System.setProperty(AnnotationBenchmark.PORT_PROPERTY, Integer.toString(redis.port()));
        AnnotationBenchmark benchmark = new AnnotationBenchmark();
        benchmark.reentered = true;
        benchmark.start();
        try {
            benchmark.enter();
            assertThat(benchmark.annotated()).isEqualTo(benchmark.programmatic());
            benchmark.leave();
        } finally {
            benchmark.stop();
        }
    }
}
