package dev.cdilock.lab.containers.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A JAR, WAR or EAR, put together from the packages under {@code apps}. */
public final class Archive {
    static final String CONFIG = "META-INF/microprofile-config.properties";
    static final String PERSISTENCE_XML = "META-INF/persistence.xml";

    private static final String MANIFEST = "META-INF/MANIFEST.MF";
    private static final String WEB = "<web-app xmlns='https://jakarta.ee/xml/ns/jakartaee' version='6.0'>%s</web-app>";

    /** WildFly needs the property to find a data source that the application itself declares. */
    private static final String PERSISTENCE = """
            <persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
              <persistence-unit name="%1$s">
                <jta-data-source>java:app/%1$s</jta-data-source>
                <properties>
                  <property name="wildfly.jpa.twophasebootstrap" value="false"/>
                </properties>
              </persistence-unit>
            </persistence>""";

    private static final String APPS = "dev/cdilock/lab/containers/apps/";

    private final String fileName;
    private final String classRoot;
    private final Map<String, byte[]> entries = new LinkedHashMap<>();
    private final Map<String, Source> sources = new LinkedHashMap<>();
    private final List<String> extensions = new ArrayList<>();

    public Archive(String fileName) {
        this.fileName = fileName;
        this.classRoot = fileName.endsWith(".war") ? "WEB-INF/classes/" : "";
    }

    public Archive packages(String... names) throws IOException {
        for (String name : names) {
            try (Stream<Path> files = Files.list(Build.path("lab.classes").resolve(APPS + name))) {
                for (Path file : files.toList()) {
                    entries.put(classRoot + APPS + name + "/" + file.getFileName(), Files.readAllBytes(file));
                }
            }
        }
        return this;
    }

    /** Adds lines to a resource on the archive's class path. */
    public Archive resource(String path, String... lines) {
        return text(classRoot + path, lines);
    }

    /** Adds lines to a file. */
    public Archive text(String path, String... lines) {
        String before = new String(entries.getOrDefault(path, new byte[0]), UTF_8);
        entries.put(path, (before + String.join("\n", lines) + "\n").getBytes(UTF_8));
        return this;
    }

    /** Adds MicroProfile Config settings; a later value replaces an earlier one. */
    public Archive config(String... settings) {
        return resource(CONFIG, settings);
    }

    public Archive file(String directory, Path file) throws IOException {
        entries.put(directory + file.getFileName(), Files.readAllBytes(file));
        return this;
    }

    public Archive nested(String directory, Archive archive) throws IOException {
        entries.put(directory + archive.fileName, archive.bytes());
        return this;
    }

    /**
     * Gives a WAR the data source {@code java:app/<name>}, and its driver. On Quarkus the first is the default data
     * source, and the others have their names.
     */
    public Archive dataSource(String name, Source source) throws IOException {
        sources.put(name, source);
        String declared = sources.entrySet().stream()
                .map(each -> each.getValue().forWebXml(each.getKey()))
                .collect(Collectors.joining());
        entries.put("WEB-INF/web.xml", WEB.formatted(declared).getBytes(UTF_8));
        if (source.product() != Product.H2) {
            return file("WEB-INF/lib/", source.driverJar());
        }
        // The servers have H2, but WildFly shows it only to those who ask.
        entries.remove(MANIFEST);
        return text(MANIFEST, "Manifest-Version: 1.0", "Dependencies: com.h2database.h2");
    }

    /** Adds a persistence unit that sets nothing, on the {@link #dataSource} of the same name. */
    public Archive persistenceUnit(String name) {
        return resource(PERSISTENCE_XML, PERSISTENCE.formatted(name));
    }

    /** Adds extensions to the application's build on Quarkus. */
    public Archive quarkusExtensions(String... names) {
        extensions.addAll(List.of(names));
        return this;
    }

    Map<String, Source> sources() {
        return sources;
    }

    List<String> extensions() {
        return extensions;
    }

    String fileName() {
        return fileName;
    }

    /** Returns the classes and resources, by their place on the class path. */
    Map<String, byte[]> classPath() {
        Map<String, byte[]> found = new LinkedHashMap<>();
        entries.forEach((path, content) -> {
            if (path.startsWith(classRoot)) {
                found.put(path.substring(classRoot.length()), content);
            }
        });
        return found;
    }

    byte[] bytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
