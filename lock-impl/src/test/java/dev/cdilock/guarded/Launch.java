package dev.cdilock.guarded;

import dev.cdilock.lab.support.ClassPath;
import dev.cdilock.lab.support.Java;
import dev.cdilock.lab.support.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Runs {@link Jobs} in a JVM of its own, so that a test decides which of the library's jars there are. */
public final class Launch {
    private static final Pattern CONTAINER = Pattern.compile(
            "(weld-(se|core|environment|api|spi|lite)|jboss-logging-[0-9]|jboss-classfilewriter|openwebbeans|xbean"
                    + "|jakarta\\.(enterprise\\.(cdi|lang)|inject|interceptor|annotation|el)).*");
    private static final Pattern JEDIS = Pattern.compile("(jedis|commons-pool2|slf4j-api|gson|json-|redis-authx).*");

    private final List<Class<?>> beans;
    private final List<Path> classPath = new ArrayList<>();
    private final List<String> options = new ArrayList<>();

    public Launch(Path folder, Class<?>... beans) throws IOException {
        this.beans = List.of(beans);
        Path application = folder.resolve("application");
        List<Class<?>> classes = new ArrayList<>(this.beans);
        classes.addAll(List.of(Jobs.class, Jobs.Job.class, Jobs.Unscoped.class, Jobs.WithNew.class));
        classes.addAll(List.of(Jobs.OneAtATime.class, Jobs.Exclusive.class, Jobs.LockedJob.class));
        for (Class<?> type : classes) {
            ClassPath.copy(type, application);
        }
        Files.writeString(
                Files.createDirectory(application.resolve("META-INF")).resolve("beans.xml"),
                "<beans xmlns='https://jakarta.ee/xml/ns/jakartaee' version='4.0' bean-discovery-mode='annotated'/>");
        with(application);
    }

    public Launch with(Path library) {
        classPath.add(library);
        return this;
    }

    public Launch withJedis() {
        return withJars(JEDIS);
    }

    public Launch set(String property, Object value) {
        options.add("-D" + property + "=" + value);
        return this;
    }

    /** Returns what the application printed, on whichever container the tests have. */
    public String run() {
        return withJars(CONTAINER).java(Jobs.class, List.of());
    }

    public String runWithDiscoveryOff() {
        return withJars(CONTAINER)
                .java(Jobs.class, beans.stream().map(Class::getName).toList());
    }

    public String runWithoutCdi() {
        return java(Jobs.WithNew.class, List.of());
    }

    private Launch withJars(Pattern names) {
        classPath.addAll(ClassPath.matching(names));
        return this;
    }

    private String java(Class<?> main, List<String> arguments) {
        return Program.run(
                        Java.quick().options(options).classPath(classPath).main(main, arguments.toArray(String[]::new)))
                .output();
    }
}
