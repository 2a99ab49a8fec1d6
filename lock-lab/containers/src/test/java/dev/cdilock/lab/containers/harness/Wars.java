package dev.cdilock.lab.containers.harness;

import dev.cdilock.lab.containers.apps.tenants.Seats;
import dev.cdilock.lab.containers.apps.tracing.JournalExporter;
import dev.cdilock.lab.containers.apps.tracing.JournalMetrics;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.util.Map;

/** The test applications. Each has the {@code -all} jar as its only library, and no {@code beans.xml}. */
public final class Wars {
    /** An acquire on a loaded machine may need more than the default grace. */
    public static final String LONG_GRACE = "cdilock.grace=20s";

    /** Every server has it. It overrides a method of the main application. */
    static final Map<String, String> ENVIRONMENT =
            Map.of("DEV_CDILOCK_LAB_CONTAINERS_APPS_TENANTS_SEATS_ENTER_LOCKED_MAXWAIT", "0");

    /** What the package {@code tenants} needs. */
    public static final String SEAT_SETTINGS = "seat.region=eu\nseat.wait=0";

    private Wars() {}

    /** An application that does not say where Redis is. */
    public static Archive withoutRedis(String name, String... packages) throws IOException {
        return new Archive(name + ".war")
                .file("WEB-INF/lib/", Build.allJar())
                .packages("stage", "web")
                .packages(packages)
                .config("otel.traces.exporter=none", "otel.metrics.exporter=none", "otel.logs.exporter=none");
    }

    /** An application that produces a {@code JedisPool}. */
    public static Archive withPool(String name, RedisServer redis, String... packages) throws IOException {
        return withoutRedis(name, packages).packages("pool").resource("redis.port", String.valueOf(redis.port()));
    }

    /** An application that sets {@code cdilock.redis.url}. */
    public static Archive withUrl(String name, RedisServer redis, String... packages) throws IOException {
        return withoutRedis(name, packages).config("cdilock.redis.url=" + redis.uri());
    }

    /** An application with a persistence unit, of the package of its name and {@code totals}. */
    public static Archive withJpa(String name, RedisServer redis, Database database) throws IOException {
        return withUrl(name, redis, name, "totals").persistenceUnit(name).dataSource(name, database.source());
    }

    /** The application that most tests share. */
    static Archive main(RedisServer redis, Database database) throws IOException {
        return withPool("main", redis, "items", "ledger", "fence", "placement", "async", "tracing", "jmx")
                .packages("tenants")
                .config(
                        SEAT_SETTINGS,
                        Seats.class.getName() + "/enter/Locked/permits=1",
                        "no.such.Bean/Locked/lease=1s")
                .persistenceUnit("ledger")
                .dataSource("ledger", database.source())
                .resource(
                        "META-INF/services/io.opentelemetry.sdk.autoconfigure.spi.traces.ConfigurableSpanExporterProvider",
                        JournalExporter.class.getName())
                .resource(
                        "META-INF/services/io.opentelemetry.sdk.autoconfigure.spi.metrics.ConfigurableMetricExporterProvider",
                        JournalMetrics.class.getName())
                .config("otel.metrics.exporter=journal", "otel.metric.export.interval=500")
                .config("otel.sdk.disabled=false", "otel.traces.exporter=journal", "otel.bsp.schedule.delay=100")
                .config("cdilock.max-wait=1m", LONG_GRACE);
    }
}
