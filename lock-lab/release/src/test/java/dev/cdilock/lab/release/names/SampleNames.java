package dev.cdilock.lab.release.names;

import dev.cdilock.lab.support.ClassPath;
import dev.cdilock.lab.support.Java;
import dev.cdilock.lab.support.Program;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.HttpMethod;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The routes that the sample's classes declare, and the flags that its launcher takes. */
record SampleNames(Path classes) {
    private static final Pattern FLAG = Pattern.compile("--[a-z][a-z-]*");

    List<String> routes() throws IOException, ClassNotFoundException {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            List<Class<?>> types = new ArrayList<>();
            for (String name : classNames()) {
                types.add(Class.forName(name, false, loader));
            }
            String base = types.stream()
                    .map(type -> type.getAnnotation(ApplicationPath.class))
                    .filter(Objects::nonNull)
                    .findAny()
                    .orElseThrow()
                    .value();
            return types.stream()
                    .filter(type -> type.isAnnotationPresent(jakarta.ws.rs.Path.class))
                    .flatMap(type -> Stream.of(type.getMethods()).flatMap(method -> routes(base, type, method)))
                    .toList();
        }
    }

    /** Returns those in its help that it knows: given no value, such a flag is refused for that and not as unknown. */
    List<String> flags() {
        return FLAG.matcher(launch("--help"))
                .results()
                .map(MatchResult::group)
                .distinct()
                .filter(flag -> launch(flag + "=").contains(flag + " needs a value"))
                .toList();
    }

    private List<String> classNames() throws IOException {
        try (Stream<Path> files = Files.walk(classes.resolve("dev/cdilock/sample"))) {
            return files.map(file -> classes.relativize(file).toString())
                    .filter(file -> file.endsWith(".class"))
                    .map(file -> file.replace(".class", "").replace(File.separatorChar, '.'))
                    .toList();
        }
    }

    /** A client never sees the name of a path parameter, so it is left out. */
    private static Stream<String> routes(String base, Class<?> resource, Method method) {
        String path = ("/" + base + path(resource) + path(method))
                .replaceAll("/+", "/")
                .replaceAll("\\{[^}]*}", "{}");
        return Stream.of(method.getAnnotations())
                .map(annotation -> annotation.annotationType().getAnnotation(HttpMethod.class))
                .filter(Objects::nonNull)
                .map(verb -> verb.value() + " " + path);
    }

    private static String path(AnnotatedElement element) {
        jakarta.ws.rs.Path path = element.getAnnotation(jakarta.ws.rs.Path.class);
        return path == null ? "" : "/" + path.value();
    }

    private String launch(String argument) {
        String classPath = classes + File.pathSeparator + ClassPath.CURRENT;
        ProcessBuilder launcher = Java.quick()
                .classPath(classPath)
                .main("dev.cdilock.launcher.RunSample", classes.getParent().toString());
        launcher.environment().put("RUN_SAMPLE_ARGS", argument);
        return Program.run(launcher).output();
    }
}
