package dev.cdilock.alljar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.testkit.RedisServer;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar that is dropped into an application. */
class AllJarIT {
    private static final Path JAR = Path.of(System.getProperty("all.jar"));

    /** Weld SE and the APIs that CDI itself needs: no JTA, EJB, Concurrency, JAX-RS or MicroProfile. */
    private static final Pattern WELD_SE =
            Pattern.compile("(weld-(se|core|environment|api|spi|lite)|jboss-logging-[0-9]"
                    + "|jboss-classfilewriter|jakarta\\.(enterprise\\.(cdi|lang)|inject|interceptor|annotation|el)).*");

    @Test
    void itIsAtMostTwoAndAHalfMegabytes() throws IOException {
        assertThat(Files.size(JAR)).isLessThanOrEqualTo(2_500_000);
    }

    @Test
    void itHoldsTheLibraryAndJedisUnderTheirOwnNamesAndNothingOfTheContainer() throws IOException {
        assertThat(entries())
                .contains("dev/cdilock/Locked.class", "redis/clients/jedis/JedisPool.class", "META-INF/beans.xml")
                .noneMatch(name -> name.endsWith("module-info.class"))
                .noneMatch(name -> name.startsWith("jakarta/") || name.startsWith("org/eclipse/"));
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
        assertThat(text("META-INF/LICENSE")).contains("Apache License");
        assertThat(text("META-INF/NOTICE.txt")).contains("Apache Commons Pool");
    }

    @Test
    void itAloneRunsALockedMethodOnWeldSeWithSettingsFromSystemProperties(@TempDir Path application) throws Exception {
        String classFile = BareApplication.class.getName().replace('.', '/') + ".class";
        Files.createDirectories(application.resolve(classFile).getParent());
        try (InputStream bytes = getClass().getClassLoader().getResourceAsStream(classFile)) {
            Files.copy(bytes, application.resolve(classFile));
        }
        Files.createFile(Files.createDirectory(application.resolve("META-INF")).resolve("beans.xml"));
        List<String> classPath = new ArrayList<>(List.of(application.toString(), JAR.toString()));
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> WELD_SE.matcher(new File(entry).getName()).matches())
                .forEach(classPath::add);

        Path output = application.resolve("output.txt");
        try (RedisServer redis = RedisServer.start()) {
            Process process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-XX:+UseSerialGC",
                            "-Dcdilock.redis.url=" + redis.uri(),
                            "-Dcdilock.node-name=bare",
                            "-Dcdilock.grace=10s",
                            "-cp",
                            String.join(File.pathSeparator, classPath),
                            BareApplication.class.getName())
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            try {
                assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
            } finally {
                process.destroyForcibly();
            }
            assertThat(Files.readString(output))
                    .containsSubsequence("held by bare, valid true", "busy: dish:7", "served")
                    .doesNotContain("WARNING", "Exception");
            assertThat(process.exitValue()).isZero();
        }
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
