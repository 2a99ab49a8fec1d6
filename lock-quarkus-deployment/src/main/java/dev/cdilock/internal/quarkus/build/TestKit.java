package dev.cdilock.internal.quarkus.build;

import java.util.stream.Stream;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.DotName;
import org.jboss.jandex.IndexView;

/**
 * Finds the test kit in an application's tests. Quarkus starts one application for many test classes, before JUnit calls
 * any of their extensions, so only the build can give it the kit's Redis. All is by name, as the kit may be missing.
 */
final class TestKit {
    static final String REDIS_BEAN = "dev.cdilock.testkit.QuarkusTestRedis";

    private static final DotName EXTENSION = DotName.createSimple("dev.cdilock.testkit.LockTestExtension");
    private static final DotName QUARKUS_TEST = DotName.createSimple("io.quarkus.test.junit.QuarkusTest");
    private static final DotName REGISTER = DotName.createSimple("org.junit.jupiter.api.extension.RegisterExtension");

    private TestKit() {}

    /** A plain unit test that has the extension does not count. */
    static boolean isUsedByAQuarkusTest(IndexView index) {
        return index.getKnownClasses().stream()
                .filter(type -> type.fields().stream()
                        .anyMatch(field -> field.type().name().equals(EXTENSION) && field.hasAnnotation(REGISTER)))
                .flatMap(type -> Stream.concat(Stream.of(type), index.getAllKnownSubclasses(type.name()).stream()))
                .anyMatch(type -> isQuarkusTest(type, index));
    }

    /** The annotation may be on a superclass, an enclosing class or another annotation. */
    private static boolean isQuarkusTest(ClassInfo type, IndexView index) {
        return type.hasDeclaredAnnotation(QUARKUS_TEST)
                || type.declaredAnnotations().stream()
                        .map(annotation -> index.getClassByName(annotation.name()))
                        .anyMatch(annotation -> annotation != null && annotation.hasDeclaredAnnotation(QUARKUS_TEST))
                || Stream.of(type.superName(), type.enclosingClass())
                        .map(name -> name == null ? null : index.getClassByName(name))
                        .anyMatch(outer -> outer != null && outer.hasDeclaredAnnotation(QUARKUS_TEST));
    }
}
