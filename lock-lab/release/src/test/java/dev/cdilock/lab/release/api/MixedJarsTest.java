package dev.cdilock.lab.release.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.Locked;
import dev.cdilock.lab.release.Build;
import dev.cdilock.lab.release.Release;
import dev.cdilock.lab.support.ClassPath;
import dev.cdilock.lab.support.Java;
import dev.cdilock.lab.support.Program;
import dev.cdilock.testkit.RedisServer;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import jakarta.enterprise.inject.spi.Extension;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** One application with the current {@code lock-api} and the released {@code lock-impl}. */
@Tag("wide")
class MixedJarsTest {
    @Test
    void theReleasedImplementationFailsTheDeploymentAndIsNamed() {
        Program program = run();

        assertThat(program.output())
                .contains(Kitchen.class.getName(), releasedImplementation() + ") is not of lock-api's version")
                .doesNotContain("served");
        assertThat(program.exitCode()).isNotZero();
    }

    @Test
    void thePropertyLetsItRunAndTheReleaseDoesNotTakeThatForASetting() {
        Program program = run("-Dcdilock.testkit.allow-unlocked=true");

        assertThat(program.output())
                .contains("is not of lock-api's version", "served")
                .doesNotContain("is not a setting");
        assertThat(program.exitCode()).isZero();
    }

    private static Path releasedImplementation() {
        return Release.build().libraries().get(1);
    }

    private static Program run(String... options) {
        Build mixed = new Build(
                Build.current().root(), List.of(ClassPath.locationOf(Locked.class), releasedImplementation()));
        try (RedisServer redis = RedisServer.start()) {
            return Program.run(Java.quick()
                    .options(options)
                    .options("-Dcdilock.redis.url=" + redis.uri(), "-Dcdilock.grace=10s")
                    .classPath(mixed.classPath())
                    .main(Kitchen.class));
        }
    }

    @ApplicationScoped
    public static class Kitchen {
        @Locked
        public String order() {
            return "served";
        }

        public static void main(String[] args) {
            try (SeContainer container = SeContainerInitializer.newInstance()
                    .disableDiscovery()
                    .addBeanClasses(Kitchen.class)
                    .addExtensions(ServiceLoader.load(Extension.class).stream()
                            .filter(extension -> extension.type().getName().startsWith("dev.cdilock."))
                            .map(ServiceLoader.Provider::get)
                            .toArray(Extension[]::new))
                    .initialize()) {
                System.out.println(container.select(Kitchen.class).get().order());
            }
        }
    }
}
