package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cdilock.Locked;
import dev.cdilock.guarded.Jobs;
import dev.cdilock.guarded.Launch;
import dev.cdilock.internal.guard.BuiltWith;
import dev.cdilock.internal.guard.GuardExtension;
import dev.cdilock.lab.support.ClassPath;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Applications whose {@code lock-impl} is missing, of another version than their {@code lock-api}, or not loaded. */
class GuardTest {
    private static final Path API = ClassPath.locationOf(Locked.class);
    private static final Path IMPL = ClassPath.locationOf(LockExtension.class);
    private static final String ALLOW = "cdilock.testkit.allow-unlocked";
    private static final String UP = "The container is up";
    private static final String RAN = "A locked job ran";

    private static final Class<?>[] EVERY_PLACEMENT = {
        Jobs.OnMethod.class,
        Jobs.OnClass.class,
        Jobs.Inheriting.class,
        Jobs.ByStereotype.class,
        Jobs.ByBinding.class,
        Jobs.ByInterface.class,
        Jobs.NoLock.class,
        Jobs.NotEnabled.class,
        Jobs.OwnInterceptor.class
    };
    private static final String EVERY_LOCKED_BEAN =
            "@Locked cannot work in #ByBinding, #ByInterface, #ByStereotype, #Inheriting, #OnClass, #OnMethod: "
                    .replace("#", Jobs.class.getName() + "$");

    @TempDir
    Path temp;

    @Test
    void theApiKnowsTheVersionThatItIsBuiltAs() throws IOException {
        assertThat(Files.readString(Path.of("../pom.xml")))
                .contains("\n  <version>" + BuiltWith.THIS_API + "</version>");
    }

    @Test
    void theApiAloneFailsTheDeploymentAndNamesTheJarAndEveryLockedBean() throws Exception {
        assertThat(new Launch(temp, EVERY_PLACEMENT).with(API).run())
                .contains("DefinitionException", EVERY_LOCKED_BEAN + "lock-impl is missing", ALLOW)
                .doesNotContain(UP);
    }

    @Test
    @Tag("wide")
    void theApiAloneDeploysIfNoBeanIsLocked() throws Exception {
        assertThat(new Launch(temp, Jobs.NoLock.class, Jobs.NotEnabled.class)
                        .with(API)
                        .run())
                .contains(UP, "A job ran")
                .doesNotContain("WARN", "Exception");
    }

    @Test
    void aLockedObjectThatIsNoBeanDeploysAndIsRefusedAtItsCall() throws Exception {
        assertThat(new Launch(temp, Jobs.InterceptingProducer.class).with(API).run())
                .containsSubsequence(UP, Jobs.Unscoped.class.getName() + ": lock-impl is missing")
                .doesNotContain(RAN);
    }

    @Test
    void aUnitTestWithNoContainerNeedsOnlyTheApi() throws Exception {
        assertThat(new Launch(temp, Jobs.OnMethod.class).with(API).runWithoutCdi())
                .isEqualToIgnoringNewLines(RAN);
    }

    @Test
    void anImplementationThatWeldDidNotLoadFailsTheDeployment() throws Exception {
        assumeTrue(App.CONTAINER.startsWith("Weld"), "OpenWebBeans loads extensions with discovery off too");

        assertThat(new Launch(temp, EVERY_PLACEMENT)
                        .with(API)
                        .with(IMPL)
                        .withJedis()
                        .runWithDiscoveryOff())
                .contains(EVERY_LOCKED_BEAN + "lock-impl is there, but", "new Weld()")
                .doesNotContain(UP);
    }

    @Test
    @Tag("wide")
    void theApiAloneFailsTheDeploymentWithDiscoveryOffToo() throws Exception {
        assertThat(new Launch(temp, EVERY_PLACEMENT).with(API).runWithDiscoveryOff())
                .contains(EVERY_LOCKED_BEAN + "lock-impl is missing")
                .doesNotContain(UP);
    }

    @Test
    @Tag("wide")
    void anImplementationOfAnotherVersionFailsTheDeployment() throws Exception {
        Launch launch = new Launch(temp, Jobs.OnMethod.class).with(guardOfALaterVersion());

        assertThat(launch.with(API).with(IMPL).withJedis().run())
                .contains(IMPL.getFileName().toString(), "is not of lock-api's version, later")
                .doesNotContain(UP);
    }

    @Test
    @Tag("wide")
    void thePropertyLetsATestRunUnlockedWithAWarning() throws Exception {
        assertThat(new Launch(temp, Jobs.OnMethod.class)
                        .with(API)
                        .set(ALLOW, true)
                        .run())
                .contains("WARNING: @Locked cannot work in " + Jobs.OnMethod.class.getName(), UP, RAN);
    }

    @Test
    @Tag("wide")
    void thePropertyWorksWithDiscoveryOffToo() throws Exception {
        assertThat(new Launch(temp, Jobs.OnMethod.class)
                        .with(API)
                        .set(ALLOW, true)
                        .runWithDiscoveryOff())
                .contains(UP, RAN);
    }

    @Test
    @Tag("wide")
    void withTheImplementationThePropertyDrawsNoWarningAndLiftsNoLock() throws Exception {
        try (RedisServer redis = RedisServer.start()) {
            Launch launch = withBothJars(redis).set(ALLOW, true);

            assertThat(launch.run()).contains(RAN).doesNotContain("WARNING", "Exception");
            assertThat(redis.command("KEYS", "cdilock:*").toString())
                    .as("the token counter")
                    .contains("cdilock:");
        }
    }

    @Test
    @Tag("wide")
    void aSecondCopyOfTheApiDoesNoHarm() throws Exception {
        Path copy = temp.resolve("copy");
        String services = "META-INF/services/jakarta.enterprise.inject.spi.Extension";
        Files.createDirectories(copy.resolve(services).getParent());
        Files.writeString(copy.resolve(services), GuardExtension.class.getName());

        try (RedisServer redis = RedisServer.start()) {
            assertThat(withBothJars(redis).with(copy).run()).contains(RAN).doesNotContain("WARNING", "Exception");
        }
    }

    private Launch withBothJars(RedisServer redis) throws IOException {
        return new Launch(temp, Jobs.OnMethod.class)
                .with(API)
                .with(IMPL)
                .withJedis()
                .set("cdilock.redis.url", redis.uri())
                .set("cdilock.grace", "10s");
    }

    private Path guardOfALaterVersion() throws IOException {
        String source = Files.readString(
                        Path.of("../lock-api/src/main/java/dev/cdilock/internal/guard/Implementation.java"))
                .replace("BuiltWith.THIS_API", "\"later\"");
        Path file = Files.writeString(temp.resolve("Implementation.java"), source);
        Path classes = temp.resolve("later");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", classes.toString(), file.toString()))
                .isZero();
        return classes;
    }
}
