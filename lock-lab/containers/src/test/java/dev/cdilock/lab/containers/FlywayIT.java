package dev.cdilock.lab.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.containers.apps.flyway.Migrations;
import dev.cdilock.lab.containers.harness.Archive;
import dev.cdilock.lab.containers.harness.Database;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Product;
import dev.cdilock.lab.containers.harness.Wars;
import dev.cdilock.lab.support.ClassPath;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Flyway refuses a schema that has a table and no history, so the library's table must come after it. */
@Tag("wide")
@ExtendWith(OnServers.class)
class FlywayIT {
    private final Fleet fleet;

    FlywayIT(Fleet fleet) {
        this.fleet = fleet;
    }

    @ParameterizedTest
    @EnumSource
    void aJakartaApplicationMigratesAnEmptySchemaAndIsFenced(Migrations.Place place) throws Exception {
        Archive war = Wars.withUrl("flyway-" + place, fleet.redis(), "tally", "flyway")
                .resource(place.name(), "");
        for (Path jar : ClassPath.matching(Pattern.compile("(flyway|jackson)-.*"))) {
            war.file("WEB-INF/lib/", jar);
        }
        migratesAndIsFenced(war);
    }

    @Test
    @EnabledIfSystemProperty(named = "lab.server", matches = "quarkus")
    void quarkusMigratesAnEmptySchemaAtItsStartAndIsFenced() throws Exception {
        migratesAndIsFenced(Wars.withUrl("flyway", fleet.redis(), "tally")
                .quarkusExtensions("flyway", "flyway-postgresql")
                .resource("db/migration/V1__tally.sql", "CREATE TABLE tally (n INT);")
                .config("quarkus.flyway.migrate-at-start=true"));
    }

    private void migratesAndIsFenced(Archive war) throws Exception {
        Database database = fleet.database(Product.POSTGRESQL).sibling();
        database.execute("DROP TABLE counter");

        try (Deployment deployment =
                fleet.spare().deploy(war.config(Wars.LONG_GRACE).dataSource("tally", database.source()))) {
            assertThat(deployment.call("tally")).isEqualTo("counted 1");

            assertThat(database.number("SELECT MAX(token) FROM cdilock_fence")).isPositive();
        }
    }
}
