package dev.cdilock.testkit;

import java.lang.annotation.Annotation;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;

/** What the JUnit extension knows of Quarkus, without any of its classes. */
final class QuarkusTests {
    private static final String ANNOTATION = "io.quarkus.test.junit.QuarkusTest";

    /** The Redis of the application that runs now. Quarkus loads the kit anew for its tests, so no other test sees it. */
    static volatile @Nullable ProxiedRedis redis;

    private QuarkusTests() {}

    static boolean isOne(ExtensionContext context) {
        return context.getTestClass().stream()
                        .flatMap(type -> Stream.of(type.getAnnotations()))
                        .map(Annotation::annotationType)
                        .anyMatch(type -> type.getName().equals(ANNOTATION) || standsForIt(type))
                || context.getParent().filter(QuarkusTests::isOne).isPresent();
    }

    private static boolean standsForIt(Class<? extends Annotation> type) {
        return Stream.of(type.getAnnotations())
                .anyMatch(other -> other.annotationType().getName().equals(ANNOTATION));
    }
}
