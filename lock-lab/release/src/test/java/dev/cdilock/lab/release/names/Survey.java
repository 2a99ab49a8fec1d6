package dev.cdilock.lab.release.names;

import dev.cdilock.testkit.RedisServer;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import jakarta.enterprise.inject.spi.Extension;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/**
 * Runs an application on whichever build is on the class path, and writes down every name that it sees. It knows the
 * library only as a user does, so the same survey serves the release and the current code.
 */
public final class Survey {
    private Survey() {}

    /** Takes the build's root folder, and the folder for the lists. */
    public static void main(String[] arguments) throws Exception {
        Path root = Path.of(arguments[0]);
        Path out = Path.of(arguments[1]);
        surveyTheLibrary(out);
        SampleNames sample = new SampleNames(root.resolve("sample-war/target/classes"));
        NameList.SAMPLE_ROUTES.writeTo(out, sample.routes());
        NameList.SAMPLE_FLAGS.writeTo(out, sample.flags());
        NameList.ACL.writeTo(out, aclLines(root.resolve("docs")));
    }

    private static void surveyTheLibrary(Path out) throws Exception {
        WatchedProperties properties = WatchedProperties.install();
        try (RedisServer redis = RedisServer.start()) {
            System.setProperty("cdilock.redis.url", redis.uri().toString());
            System.setProperty("cdilock.node-name", "web-1");
            try (SeContainer application = start()) {
                NameList.LOCK_NAMES.writeTo(
                        out, application.select(Shop.class).get().lockNames());
                Monitors monitors = application.select(Monitors.class).get();
                NameList.METRICS.writeTo(out, monitors.metrics());
                NameList.SPANS.writeTo(out, monitors.spans());
                NameList.HEALTH.writeTo(out, monitors.health());
                NameList.JMX.writeTo(out, JmxNames.read());
            }
        }
        NameList.SETTINGS.writeTo(out, properties.keysAskedFor("cdilock."));
    }

    private static SeContainer start() {
        return SeContainerInitializer.newInstance()
                .disableDiscovery()
                .addBeanClasses(Monitors.class, Shop.class)
                .addBeanClasses(Shop.class.getDeclaredClasses())
                .addExtensions(ServiceLoader.load(Extension.class).stream()
                        .filter(extension -> extension.type().getName().startsWith("dev.cdilock."))
                        .map(ServiceLoader.Provider::get)
                        .toArray(Extension[]::new))
                .initialize();
    }

    /** A line counts as one name, so a command that is added to it is a change, and a line for a new option is not. */
    private static List<String> aclLines(Path manual) throws IOException {
        List<String> lines = new ArrayList<>();
        try (DirectoryStream<Path> pages = Files.newDirectoryStream(manual, "*.md")) {
            for (Path page : pages) {
                lines.addAll(Files.readAllLines(page));
            }
        }
        return lines.stream().filter(line -> line.startsWith("ACL SETUSER ")).toList();
    }
}
