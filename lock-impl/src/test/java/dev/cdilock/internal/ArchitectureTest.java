package dev.cdilock.internal;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/internal/asm/"))
            .importPackages("dev.cdilock.internal", "dev.cdilock.redis");

    @Test
    void theEngineKnowsOnlyTheApiTheStoreAndTheScheduler() {
        classes()
                .that()
                .resideInAnyPackage("..internal.engine..", "..internal.store", "..internal.time")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "java..",
                        "org.jspecify..",
                        "dev.cdilock",
                        "..internal.engine..",
                        "..internal.store",
                        "..internal.time")
                .check(CLASSES);
    }

    @Test
    void theEngineIsHandedItsClock() {
        noClasses()
                .that()
                .resideInAPackage("..internal.engine..")
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .dependOnClassesThat()
                .haveSimpleName("SystemScheduler")
                .check(CLASSES);
    }

    @Test
    void theRedisStoreKnowsNothingAboveTheStore() {
        classes()
                .that()
                .resideInAPackage("..internal.redis..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "java..",
                        "javax.net.ssl",
                        "org.jspecify..",
                        "redis.clients..",
                        "org.apache.commons.pool2..",
                        "dev.cdilock",
                        "..internal.redis..",
                        "..internal.store",
                        "..internal.time")
                .check(CLASSES);
    }

    @Test
    void onlyTheNodeReachesTheRedisStore() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..internal.redis..", "..internal.node")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..internal.redis..")
                .check(CLASSES);
    }

    @Test
    void blocksAndTheFenceRunWithoutJakarta() {
        noClasses()
                .that()
                .resideInAnyPackage("..internal.call", "..internal.block", "..internal.once", "..internal.fence")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jakarta..")
                .check(CLASSES);
    }

    @Test
    void packagesDependOnEachOtherOneWay() {
        for (String depth : List.of("(*)..", "(**)")) {
            slices().matching("dev.cdilock.internal." + depth)
                    .should()
                    .beFreeOfCycles()
                    .check(CLASSES);
        }
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(CLASSES.stream().map(JavaClass::getPackage).distinct())
                .allMatch(each -> each.isAnnotatedWith(NullMarked.class), "has @NullMarked");
    }
}
