package dev.cdilock.lab.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.containers.harness.Aside;
import dev.cdilock.lab.containers.harness.Build;
import dev.cdilock.lab.containers.harness.Releases;
import dev.cdilock.lab.support.Program;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.w3c.dom.Document;

/** What {@code mvn -Prelease deploy} publishes. {@link OutsideProjectIT} builds applications from it. */
@Aside
@Tag("wide")
class PublishingIT {
    private static final List<String> JARS =
            List.of("lock-api", "lock-impl", "lock-testkit", "lock-quarkus", "lock-quarkus-deployment", "lock-cli");
    private static final List<String> POMS =
            Stream.concat(Stream.of("cdi-lock"), JARS.stream()).toList();
    private static final Pattern OWN_ARTIFACT =
            Pattern.compile("<groupId>dev\\.cdilock</groupId>\\s*<artifactId>([^<]*)");

    @Test
    void itPublishesTheLibraryWithSourcesJavadocAndChecksumsAndNothingElse() throws IOException {
        List<Path> expected = new ArrayList<>(List.of(file("lock-impl", "-all.jar"), file("lock-cli", "-all.jar")));
        for (String module : POMS) {
            expected.add(file(module, ".pom"));
        }
        for (String module : JARS) {
            expected.addAll(List.of(file(module, ".jar"), file(module, "-sources.jar"), file(module, "-javadoc.jar")));
        }

        assertThat(artifactsIn(Releases.unsigned()))
                .containsExactlyInAnyOrderElementsOf(expected)
                .allSatisfy(file -> assertThat(List.of(Path.of(file + ".md5"), Path.of(file + ".sha1")))
                        .allMatch(Files::exists));
        for (String module : JARS) {
            assertThat(entriesOf(file(module, "-sources.jar"))).anyMatch(name -> name.endsWith(".java"));
            assertThat(entriesOf(file(module, "-javadoc.jar"))).anyMatch(name -> name.matches("dev/cdilock/.*html"));
        }
    }

    @ParameterizedTest
    @FieldSource("POMS")
    void aPomHasWhatMavenCentralAsksForAndNamesOnlyWhatIsPublished(String module) throws Exception {
        Path file = file(module, ".pom");
        Document pom = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());
        String text = Files.readString(file);

        for (String element : List.of(
                "groupId",
                "version",
                "name",
                "description",
                "url",
                "licenses/license/name",
                "licenses/license/url",
                "developers/developer/name",
                "scm/connection",
                "scm/developerConnection",
                "scm/url")) {
            assertThat(XPathFactory.newInstance().newXPath().evaluate("/project/" + element, pom))
                    .as(element)
                    .isNotBlank();
        }
        assertThat(text).doesNotContain("${", "<module>", "<repositories>", "cdi-lock/lock-");
        assertThat(OWN_ARTIFACT.matcher(text).results().map(found -> found.group(1)))
                .contains(module)
                .isSubsetOf(POMS);
    }

    @Test
    void eachJarIsAModuleWithAStableNameAndPackagesOfItsOwn() throws IOException {
        List<ModuleDescriptor> modules = new ArrayList<>();
        for (String module : JARS) {
            ModuleFinder.of(file(module, ".jar")).findAll().stream()
                    .map(ModuleReference::descriptor)
                    .forEach(modules::add);
        }

        assertThat(modules)
                .extracting(ModuleDescriptor::name)
                .containsExactly(
                        "dev.cdilock.api",
                        "dev.cdilock.impl",
                        "dev.cdilock.testkit",
                        "dev.cdilock.quarkus",
                        "dev.cdilock.quarkus.deployment",
                        "dev.cdilock.cli");
        assertThat(modules).flatExtracting(ModuleDescriptor::packages).doesNotHaveDuplicates();
    }

    @Test
    @Tag("long")
    void aSecondBuildGivesTheSameBytesAndSignsEachFile(@TempDir Path keys) throws IOException {
        Path first = Releases.unsigned();
        try {
            gpg(keys, "--passphrase", "", "--quick-generate-key", "A test's key", "ed25519");

            Path second = Releases.signedElsewhere(keys);

            for (Path file : artifactsIn(first)) {
                Path again = second.resolve(first.relativize(file));
                assertThat(Files.mismatch(file, again))
                        .as("the first byte in which %s differs from %s", file, again)
                        .isEqualTo(-1);
                assertThat(gpg(keys, "--verify", again + ".asc", again.toString()))
                        .contains("A test's key");
            }
        } finally {
            Program.outputOf(keys, "gpgconf", "--homedir", keys.toString(), "--kill", "gpg-agent");
        }
    }

    private static String gpg(Path home, String... arguments) {
        List<String> command = new ArrayList<>(List.of("gpg", "--batch", "--homedir", home.toString()));
        command.addAll(List.of(arguments));
        return Program.outputOf(new ProcessBuilder(command));
    }

    private static Path file(String module, String suffix) throws IOException {
        String version = Build.property("lab.version");
        return Releases.unsigned().resolve(Path.of("dev", "cdilock", module, version, module + "-" + version + suffix));
    }

    private static List<Path> artifactsIn(Path repository) throws IOException {
        try (Stream<Path> files = Files.walk(repository)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> !file.getFileName().toString().matches("maven-metadata.*|.*\\.(md5|sha\\d+)"))
                    .toList();
        }
    }

    private static List<String> entriesOf(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }
}
