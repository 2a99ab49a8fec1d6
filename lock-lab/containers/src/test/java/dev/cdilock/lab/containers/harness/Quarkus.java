package dev.cdilock.lab.containers.harness;

import dev.cdilock.lab.containers.apps.quarkus.Retrofit;
import dev.cdilock.lab.containers.apps.standins.StandIns;
import dev.cdilock.lab.support.ChildProcess;
import dev.cdilock.lab.support.Java;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Quarkus in JVM mode. Maven builds each WAR's classes into an application, with {@code lock-quarkus} for its library. */
public final class Quarkus implements Server {
    private static final String EXTENSIONS =
            "META-INF/services/jakarta.enterprise.inject.build.compatible.spi.BuildCompatibleExtension";

    /** EJBs, Jakarta Concurrency, and undeploying from a server that lives on. */
    private static final Pattern LACKING = Pattern.compile("(?i)ejb|jakarta|undeploy|redeploy");

    private static final List<String> BASIC = List.of(
            "lock-quarkus",
            "rest",
            "narayana-jta",
            "scheduler",
            "smallrye-health",
            "micrometer-registry-prometheus",
            "jakarta.ejb:jakarta.ejb-api:4.0.1",
            "jakarta.enterprise.concurrent:jakarta.enterprise.concurrent-api:3.0.3");

    private final Map<Archive, Built> builds = new HashMap<>();
    private final Map<Input, Built> buildsByInput = new HashMap<>();
    private Path directory;
    private PrivateRepository repository;

    /** A build, which may still be running. */
    record Built(QuarkusProject project, ChildProcess maven) {}

    private record Input(Map<String, ByteBuffer> classPath, List<String> dependencies) {}

    @Override
    public Node launch(Path directory, Path stage, String telemetrySink) throws IOException {
        return new QuarkusNode(this, directory, stage, telemetrySink);
    }

    @Override
    public Path jdk() {
        return Java.HOME;
    }

    @Override
    public boolean hasPrometheusMetrics() {
        return true;
    }

    /** It has a meter, but the library reports to Micrometer alone. */
    @Override
    public boolean hasOpenTelemetryMetrics() {
        return false;
    }

    @Override
    public boolean lacksWhatIsNamedIn(String test) {
        return LACKING.matcher(test).find();
    }

    @Override
    public String nameOfFirstSource(String name) {
        return "<default>";
    }

    @Override
    public void complete(Archive main) throws IOException {
        main.packages("quarkus")
                .quarkusExtensions("opentelemetry", "smallrye-fault-tolerance")
                .resource(EXTENSIONS, Retrofit.class.getName())
                .resource(
                        "application.properties",
                        "quarkus.otel.traces.exporter=journal",
                        "quarkus.otel.metrics.enabled=true",
                        "quarkus.otel.metrics.exporter=journal",
                        "quarkus.otel.bsp.schedule.delay=100ms",
                        "quarkus.otel.metric.export.interval=500ms");
    }

    /** Returns a project with these dependencies, which is not built yet. */
    public QuarkusProject project(Archive archive, List<String> dependencies) throws IOException {
        if (repository == null) {
            directory = Files.createTempDirectory(Files.createDirectories(Build.path("lab.runs")), "quarkus-builds-");
            repository = new PrivateRepository(directory.resolve("repository"))
                    .with("lock-api", "lock-impl", "lock-quarkus", "lock-quarkus-deployment");
        }
        Map<String, byte[]> classPath = archive.classPath();
        // Settings are given when a node starts, as an operator would.
        classPath.remove(Archive.CONFIG);
        classPath.remove(Archive.PERSISTENCE_XML);
        return new QuarkusProject(
                Files.createTempDirectory(directory, archive.fileName() + "-"), repository, classPath, dependencies);
    }

    Built build(Archive archive) throws IOException {
        Built built = builds.get(archive);
        if (built == null) {
            List<String> dependencies = new ArrayList<>(BASIC);
            dependencies.addAll(archive.extensions());
            if (archive.classPath().containsKey(Archive.PERSISTENCE_XML)) {
                dependencies.add("hibernate-orm");
            }
            dependencies.addAll(configureSources(archive));
            archive.packages("standins").resource(EXTENSIONS, StandIns.class.getName());
            built = buildOnce(archive, dependencies);
            builds.put(archive, built);
        }
        return built;
    }

    /** Applications that differ only in their settings share a build. */
    private Built buildOnce(Archive archive, List<String> dependencies) throws IOException {
        Map<String, ByteBuffer> content = new HashMap<>();
        archive.classPath().forEach((path, bytes) -> content.put(path, ByteBuffer.wrap(bytes)));
        content.remove(Archive.CONFIG);
        Input input = new Input(content, dependencies);
        if (!buildsByInput.containsKey(input)) {
            QuarkusProject project = project(archive, dependencies);
            buildsByInput.put(input, new Built(project, project.maven("quarkus:build")));
        }
        return buildsByInput.get(input);
    }

    /** Writes the settings of the archive's data sources, and returns the extensions that have their drivers. */
    private static Set<String> configureSources(Archive archive) {
        Set<String> drivers = new TreeSet<>();
        archive.sources().forEach((name, source) -> {
            String prefix = "quarkus.datasource." + (drivers.isEmpty() ? "" : name + ".");
            archive.resource("application.properties", source.forQuarkusBuild(prefix))
                    .config(source.forQuarkusStart(prefix));
            if (source.product() == Product.H2) {
                archive.resource("application.properties", prefix + "db-version=2.2.224");
            }
            drivers.add("jdbc-" + source.product().kind);
        });
        return drivers;
    }
}
