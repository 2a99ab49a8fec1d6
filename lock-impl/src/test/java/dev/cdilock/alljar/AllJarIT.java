package dev.cdilock.alljar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The jar that is dropped into an application. */
class AllJarIT {
    private static final Path JAR = Jvm.ALL_JAR;

    @Test
    void itIsAtMostTwoAndThreeQuarterMegabytes() throws IOException {
        assertThat(Files.size(JAR)).isLessThanOrEqualTo(2_750_000);
    }

    @Test
    void itHoldsTheLibraryAndJedisUnderTheirOwnNamesAndNothingOfTheContainer() throws IOException {
        assertThat(entries())
                .contains("dev/cdilock/Locked.class", "redis/clients/jedis/JedisPool.class", "META-INF/beans.xml")
                .noneMatch(name -> name.endsWith("module-info.class"))
                .noneMatch(name -> name.startsWith("jakarta/") || name.startsWith("org/eclipse/"))
                .noneMatch(name -> name.startsWith("org/slf4j/") || name.startsWith("org/objectweb/"));
    }

    @Test
    @Tag("wide")
    void nothingInItUsesAClassThatWasLeftOut() throws IOException {
        List<String> entries = entries();
        try (JarFile jar = new JarFile(JAR.toFile())) {
            assertThat(new ClassFileImporter()
                            .importJar(jar).stream()
                                    .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                                    .map(use -> use.getTargetClass()
                                            .getBaseComponentType()
                                            .getName()
                                            .replace('.', '/'))
                                    .filter(name -> name.matches("(org/json|org/apache/commons/pool2|.*/slf4j)/.*"))
                                    .distinct())
                    .isNotEmpty()
                    .allMatch(name -> entries.contains(name + ".class"));
        }
    }

    @Test
    void itNamesTheExtensionsOfBothJars() throws IOException {
        String services = "META-INF/services/jakarta.enterprise.inject.";
        assertThat(text(services + "spi.Extension").lines())
                .containsExactlyInAnyOrder(
                        "dev.cdilock.internal.cdi.LockExtension", "dev.cdilock.internal.guard.GuardExtension");
        assertThat(text(services + "build.compatible.spi.BuildCompatibleExtension")
                        .lines())
                .containsExactly("dev.cdilock.internal.guard.BuildCompatibleGuard");
    }

    @Test
    void itNamesEveryLibraryThatItHoldsAndCarriesTheirLicences() throws IOException {
        List<String> libraries = entries().stream()
                .filter(name -> name.matches("META-INF/maven/(?!dev.cdilock/).*/pom.properties"))
                .map(name -> name.replaceAll("META-INF/maven/(.*)/(.*)/pom.properties", "$1:$2"))
                .toList();
        assertThat(libraries).contains("redis.clients:jedis");
        assertThat(text("META-INF/THIRD-PARTY.txt")).contains(libraries).contains("Permission is hereby granted");
        assertThat(text("META-INF/LICENSE-asm.txt")).contains("INRIA");
        assertThat(text("META-INF/LICENSE")).contains("Apache License");
        assertThat(text("META-INF/NOTICE.txt")).contains("Apache Commons Pool");
    }

    @Test
    void itAloneRunsALockedMethodOnWeldSeWithSettingsFromPropertiesAndTheEnvironment(@TempDir Path application)
            throws Exception {
        Path password = Files.writeString(application.resolve("password"), "secret\n");
        try (RedisServer redis = RedisServer.start("--requirepass", "secret");
                RedisServer sentinel = RedisServer.start("--sentinel", "--requirepass", "guard")) {
            sentinel.command("SENTINEL", "MONITOR", "locks", "127.0.0.1", String.valueOf(redis.port()), "1");
            Map<String, String> environment = Map.of(
                    "CDILOCK_REDIS_NODES",
                    "\"127.0.0.1:" + sentinel.port() + "\"\r",
                    "CDILOCK_REDIS_SENTINEL_MASTER",
                    "locks",
                    "CDILOCK_REDIS_SENTINEL_PASSWORD",
                    "guard",
                    "CDILOCK_REDIS_PASSWORD_FILE",
                    password.toString());

            String output = Jvm.run(
                    application,
                    BareApplication.class,
                    Jvm.besideWeld(JAR),
                    environment,
                    "-Dcdilock.node-name=bare",
                    "-Dcdilock.grace=10s");

            assertThat(output)
                    .containsSubsequence("held by bare, valid true", "busy: dish:7", "served", "exit 0")
                    .doesNotContain("WARNING", "Exception", "SLF4J");
        }
    }

    @ParameterizedTest
    @CsvSource({"2.0.17, true", "2.0.17, false", "1.7.36, true", "1.7.36, false"})
    void itLeavesTheApplicationsLoggingAloneInEitherOrder(String slf4j, boolean first, @TempDir Path application)
            throws Exception {
        List<Path> jars =
                new ArrayList<>(List.of(Jvm.library("slf4j-api-" + slf4j), Jvm.library("slf4j-simple-" + slf4j)));
        jars.add(first ? 0 : jars.size(), JAR);

        assertThat(Jvm.run(application, LoggingApplication.class, jars, Map.of())
                        .lines())
                .containsExactly("[main] INFO shop - open", "exit 0");
    }

    private static List<String> entries() throws IOException {
        try (JarFile jar = new JarFile(JAR.toFile())) {
            return jar.stream().map(JarEntry::getName).toList();
        }
    }

    private static String text(String entry) throws IOException {
        try (JarFile jar = new JarFile(JAR.toFile())) {
            return new String(jar.getInputStream(jar.getEntry(entry)).readAllBytes(), UTF_8);
        }
    }
}
