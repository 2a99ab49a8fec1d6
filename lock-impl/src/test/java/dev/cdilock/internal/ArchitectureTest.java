package dev.cdilock.internal;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/internal/asm/"))
            .importPackages("dev.cdilock.internal", "dev.cdilock.redis");

    @Test
    void theEngineKnowsOnlyTheApiTheStoreAndTheScheduler() {
        classes()
                .that()
                .resideInAnyPackage("..internal.engine", "..internal.store", "..internal.time")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "java..",
                        "org.jspecify..",
                        "dev.cdilock",
                        "..internal.engine",
                        "..internal.store",
                        "..internal.time")
                .check(CLASSES);
    }

    @Test
    void theEngineIsHandedItsClock() {
        noClasses()
                .that()
                .resideInAPackage("..internal.engine")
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
                .resideInAPackage("..internal.redis")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "java..",
                        "javax.net.ssl",
                        "org.jspecify..",
                        "redis.clients..",
                        "org.apache.commons.pool2..",
                        "dev.cdilock",
                        "..internal.redis",
                        "..internal.store",
                        "..internal.time")
                .check(CLASSES);
    }

    @Test
    void onlyTheNodeReachesTheRedisStore() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..internal.redis", "..internal.node")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..internal.redis")
                .check(CLASSES);
    }

    @Test
    void blocksAndTheFenceRunWithoutJakarta() {
        noClasses()
                .that()
                .resideInAnyPackage("..internal.call", "..internal.block", "..internal.fence")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jakarta..")
                .check(CLASSES);
    }

    @Test
    void packagesDependOnEachOtherOneWay() {
        slices().matching("dev.cdilock.internal.(*)..")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @Test
    void noMoreThanFourClassesDependOnEachOtherInACycle() {
        Map<JavaClass, Set<JavaClass>> reach = new HashMap<>();
        CLASSES.forEach(each -> reach.computeIfAbsent(outermost(each), ArchitectureTest::reachableFrom));

        reach.forEach((start, reached) -> assertThat(reached.stream()
                        .filter(other -> reach.get(other).contains(start))
                        .map(JavaClass::getSimpleName))
                .as("the cycle through %s", start.getName())
                .hasSizeLessThanOrEqualTo(4));
    }

    /** A nested class counts as part of the class around it. */
    private static Set<JavaClass> reachableFrom(JavaClass start) {
        Set<JavaClass> reached = new HashSet<>(Set.of(start));
        int known;
        do {
            known = reached.size();
            CLASSES.stream()
                    .filter(each -> reached.contains(outermost(each)))
                    .flatMap(each -> each.getDirectDependenciesFromSelf().stream())
                    .map(dependency -> outermost(dependency.getTargetClass().getBaseComponentType()))
                    .filter(target -> CLASSES.contain(target.getName()))
                    .forEach(reached::add);
        } while (reached.size() > known);
        return reached;
    }

    private static JavaClass outermost(JavaClass type) {
        return type.getEnclosingClass().map(ArchitectureTest::outermost).orElse(type);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dev.cdilock.internal.engine", "dev.cdilock.internal.redis"})
    void everyStaticInitialiserRunsWhenTheNodeStarts(String name) throws ReflectiveOperationException {
        Field preloaded = Class.forName(name + ".Preload").getDeclaredField("CLASSES");
        preloaded.setAccessible(true);
        List<Object> withInitialiser = CLASSES.getPackage(name).getClasses().stream()
                .filter(each -> each.getStaticInitializer().isPresent())
                .filter(each -> !Set.of("Preload", "Engine").contains(each.getSimpleName()))
                .<Object>map(JavaClass::reflect)
                .toList();

        assertThat(withInitialiser).isNotEmpty().isSubsetOf((List<?>) preloaded.get(null));
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(CLASSES.stream().map(JavaClass::getPackage).distinct())
                .allMatch(each -> each.isAnnotatedWith(NullMarked.class), "has @NullMarked");
    }
}
