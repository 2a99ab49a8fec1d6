package dev.cdilock.internal.cdi.plan;

import jakarta.enterprise.inject.spi.DefinitionException;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What is wrong with uses of {@code @Locked}, gathered so that one failed deployment shows it all. */
public final class Findings {
    private static final System.Logger LOG = System.getLogger(Findings.class.getName());

    private final SortedSet<String> problems = new TreeSet<>();
    private final SortedSet<String> configured = new TreeSet<>();

    void problem(Executable method, String text) {
        problems.add(describe(method) + ": " + text);
    }

    /** Notes the settings and overrides that a method has taken. */
    void configured(Method method, String lines) {
        configured.add(describe(method) + ": " + lines);
    }

    void addAll(Findings other) {
        problems.addAll(other.problems);
        configured.addAll(other.configured);
    }

    boolean hasProblems() {
        return !problems.isEmpty();
    }

    /** Logs what was taken from the configuration. */
    void log() {
        if (!configured.isEmpty()) {
            LOG.log(
                    System.Logger.Level.INFO,
                    "@Locked takes these values from the configuration:\n  - " + String.join("\n  - ", configured));
        }
    }

    void throwProblems() {
        if (hasProblems()) {
            throw new DefinitionException("@Locked cannot work as written:\n  - " + String.join("\n  - ", problems));
        }
    }

    public static String describe(Executable method) {
        String name = method instanceof Method ? "#" + method.getName() : "";
        return Arrays.stream(method.getParameterTypes())
                .map(Class::getSimpleName)
                .collect(Collectors.joining(", ", method.getDeclaringClass().getName() + name + "(", ")"));
    }
}
