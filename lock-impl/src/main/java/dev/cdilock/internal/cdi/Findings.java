package dev.cdilock.internal.cdi;

import jakarta.enterprise.inject.spi.DefinitionException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What is wrong or doubtful about uses of {@code @Locked}, gathered so that one failed deployment shows it all. */
final class Findings {
    private static final System.Logger LOG = System.getLogger(Findings.class.getName());

    private final SortedSet<String> problems = new TreeSet<>();
    private final SortedSet<String> warnings = new TreeSet<>();

    void problem(Method method, String text) {
        problems.add(describe(method) + ": " + text);
    }

    void warning(Method method, String text) {
        warnings.add(describe(method) + ": " + text);
    }

    void warning(Class<?> type, String text) {
        warnings.add(type.getName() + ": " + text);
    }

    void logWarnings() {
        warnings.forEach(warning -> LOG.log(System.Logger.Level.WARNING, "@Locked on " + warning));
    }

    void throwProblems() {
        if (!problems.isEmpty()) {
            throw new DefinitionException("@Locked cannot work as written:\n  - " + String.join("\n  - ", problems));
        }
    }

    static String describe(Method method) {
        return Arrays.stream(method.getParameterTypes())
                .map(Class::getSimpleName)
                .collect(Collectors.joining(
                        ", ", method.getDeclaringClass().getName() + "#" + method.getName() + "(", ")"));
    }
}
