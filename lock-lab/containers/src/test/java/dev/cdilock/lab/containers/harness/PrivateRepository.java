package dev.cdilock.lab.containers.harness;

import dev.cdilock.lab.support.Java;
import dev.cdilock.lab.support.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A Maven repository that links to the user's for all but this project's own group, so that nothing is installed there. */
public final class PrivateRepository {
    private final Path directory;

    public PrivateRepository(Path directory) throws IOException {
        this.directory = Files.createDirectory(directory);
        try (Stream<Path> groups = Files.list(Build.path("lab.repository"))) {
            for (Path group : groups.filter(group -> !group.endsWith("dev")).toList()) {
                Files.createSymbolicLink(directory.resolve(group.getFileName()), group);
            }
        }
    }

    /** The option that makes Maven use it. */
    public String option() {
        return "-Dmaven.repo.local=" + directory;
    }

    /** Runs Maven on this repository. It must succeed. */
    public void maven(Path project, List<String> arguments, String... jvmOptions) {
        List<String> command = new ArrayList<>(List.of(Build.property("lab.maven"), "-B", "-q", option()));
        command.addAll(arguments);
        ProcessBuilder maven = new ProcessBuilder(command).directory(project.toFile());
        maven.environment().put("MAVEN_OPTS", String.join(" ", Java.QUICK_START) + " " + String.join(" ", jvmOptions));
        Program.outputOf(maven);
    }

    /** Installs the root pom, and modules as this build has made them. */
    PrivateRepository with(String... modules) throws IOException {
        Path checkout = Build.path("lab.checkout");
        install("cdi-lock", checkout.resolve("pom.xml"), ".pom");
        for (String module : modules) {
            install(module, checkout.resolve(module).resolve("pom.xml"), ".pom");
            install(module, checkout.resolve(module).resolve("target").resolve(fileName(module, ".jar")), ".jar");
        }
        return this;
    }

    private void install(String artifact, Path file, String suffix) throws IOException {
        Path home = directory.resolve("dev/cdilock").resolve(artifact).resolve(Build.property("lab.version"));
        Files.copy(file, Files.createDirectories(home).resolve(fileName(artifact, suffix)));
    }

    private static String fileName(String artifact, String suffix) {
        return artifact + "-" + Build.property("lab.version") + suffix;
    }
}
