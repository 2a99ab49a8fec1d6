package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.Locked;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.annotation.PostConstruct;
import jakarta.ejb.Schedule;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Stereotype;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import jakarta.ws.rs.container.AsyncResponse;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kotlin.coroutines.Continuation;
import org.eclipse.microprofile.faulttolerance.Asynchronous;
import org.eclipse.microprofile.faulttolerance.Timeout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@SuppressWarnings({"UnusedMethod", "UnusedVariable"}) // The beans are only looked at.
class DeploymentChecksTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    static class OwnFuture extends CompletableFuture<String> {}

    @Dependent
    static class Broken {
        @Locked("{dish}")
        void unknownParameter(long dishId) {}

        @Locked("{text.size}")
        void unknownProperty(String text) {}

        @Locked("{price}")
        void noSpelling(double price) {}

        @Locked("\ud800")
        void unpairedSurrogate() {}

        @Locked(maxWait = "5", lease = "10ms")
        void twoBadDurations() {}

        @Locked
        private void hidden() {}

        @Locked
        static void classWide() {}

        @Locked
        @PostConstruct
        void callback() {}

        @Locked
        @Inject
        void initializer(BeanManager beans) {}

        @Locked(shared = true, permits = 2)
        void sharedPermits() {}

        @Locked(permits = 0)
        void noPermits() {}

        @Locked(permits = 2, take = 0)
        void takesNone() {}

        @Locked(permits = 2, take = 3)
        void takesTooMany() {}

        @Locked(take = 2)
        void takesWithoutPermits() {}

        @Locked(minHold = "2s", maxHold = "1s")
        void holds() {}

        @Locked(skipIfBusy = true)
        int skipped() {
            return 0;
        }

        @Locked(skipIfUnavailable = true)
        int skippedInOutage() {
            return 0;
        }

        @Locked
        OwnFuture ownFuture() {
            return new OwnFuture();
        }

        @Locked
        @Asynchronous
        Future<String> plainFuture() {
            return new OwnFuture();
        }

        @Locked(interruptOnLoss = true)
        @Asynchronous
        @Timeout
        CompletionStage<String> timed() {
            return new OwnFuture();
        }

        @Locked("{0}")
        void sound(long id) {}
    }

    @Dependent
    @Locked("{0}")
    static class BrokenClass {
        void noParameter() {}

        @Schedule
        private void privateTimer() {}

        private void soundHelper() {}
    }

    @Stereotype
    @Locked("a")
    @Retention(RetentionPolicy.RUNTIME)
    @interface A {}

    @Stereotype
    @Locked("b")
    @Retention(RetentionPolicy.RUNTIME)
    @interface B {}

    @A
    @B
    @Dependent
    static class TwoStereotypes {
        void torn() {}
    }

    @Test
    void aFailedDeploymentListsEveryOffendingMethodWithItsFix() {
        assertSays(
                App.problems(redis.settings(), Broken.class, BrokenClass.class, TwoStereotypes.class),
                "#unknownParameter(long)|use one of [dishId]",
                "#unknownProperty(String)|public getter",
                "#noSpelling(double)|name a property that is a string",
                "#unpairedSurrogate()|unpaired surrogate",
                "#twoBadDurations()|maxWait \"5\" has no unit; write 5ms or 5s",
                "#twoBadDurations()|lease must be from 100 ms",
                "#hidden()|remove \"private\"",
                "#classWide()|remove \"static\"",
                "#callback()|lifecycle callbacks",
                "#initializer(BeanManager)|initializers",
                "#sharedPermits()|cannot have permits",
                "#noPermits()|1 or more",
                "#takesNone()|take must be 1 or more",
                "#takesTooMany()|needs permits of 3 or more",
                "#takesWithoutPermits()|needs permits of 2 or more",
                "#holds()|minHold must not be longer than maxHold",
                "#skipped()|return void or Optional",
                "#skippedInOutage()|skipIfUnavailable has no value",
                "#ownFuture()|declare CompletionStage or CompletableFuture",
                "#plainFuture()|return CompletionStage",
                "#timed()|@Timeout ends the stage",
                "#timed()|interruptOnLoss cannot reach",
                "#noParameter()|has no parameters",
                "#privateTimer()|remove \"private\"",
                "#torn()|write one @Locked directly");
    }

    @Dependent
    @Locked
    static class FinalMethods {
        @Locked
        public final void sealedItself() {}

        public final void sealedInClass() {}
    }

    @Dependent
    static final class FinalClass {
        @Locked
        public void sealedByClass() {}
    }

    @Test
    void finalMethodsAndClassesFailDeployment() {
        String failure = App.failure(redis.settings(), FinalMethods.class, FinalClass.class);
        if (App.CONTAINER.startsWith("OpenWebBeans")) {
            // It refuses the first one itself, before an extension is shown the bean.
            assertThat(failure)
                    .containsPattern("(?i)final.*DeploymentChecksTest.Final|DeploymentChecksTest.Final.* final");
        } else {
            assertThat(failure)
                    .contains(
                            "#sealedItself(): CDI does not intercept a final method",
                            "#sealedInClass(): CDI does not intercept a final method",
                            "#sealedByClass(): CDI does not intercept a final class");
        }
    }

    @Dependent
    static class Lazy {
        @Locked
        Stream<String> stream() {
            return Stream.empty();
        }

        @Locked
        IntStream numbers() {
            return IntStream.empty();
        }

        @Locked
        Flow.Publisher<String> publisher() {
            return subscriber -> {};
        }

        @Locked
        Future<String> future() {
            return new OwnFuture();
        }

        @Locked
        void suspended(AsyncResponse response) {}

        @Locked
        @jakarta.ejb.Asynchronous
        Future<String> soundEjbFuture() {
            return new OwnFuture();
        }
    }

    @Test
    void aResultThatWorksOnAfterTheReturnFailsTheDeployment() {
        assertSays(
                App.problems(redis.settings(), Lazy.class),
                "#stream()|released on return",
                "#numbers()|released on return",
                "#publisher()|released on return",
                "#future()|released on return",
                "#suspended(AsyncResponse)|released on return");
    }

    @Dependent
    static class OneNameForAll {
        @Locked({"#hotel", "room:#p0", "'room:' + #hotel"})
        void book(String hotel) {}

        @Locked("guest:${guest:none}")
        void greet(String guest) {}

        @Locked("${seat.region:eu}:{seat}")
        void soundSettingBesideAParameter(String seat) {}

        @Locked("${region:eu}:{region}")
        void soundSettingAndParameter(String region) {}
    }

    @Test
    void aTemplateThatOnlySeemsToFollowAnArgumentFailsWithTheRightOne() {
        assertSays(
                App.problems(redis.settings(), OneNameForAll.class),
                "\"#hotel\"|write \"{hotel}\"",
                "' + #hotel|write \"room:{hotel}\"",
                "room:#p0|write \"room:{0}\"",
                "#greet(|not the argument guest; drop the \"$\"");
    }

    /** Each expectation is a place and a fix, and there is one line for each and no other. */
    static void assertSays(List<String> lines, String... expectations) {
        for (String expectation : expectations) {
            String[] placeAndFix = expectation.split("\\|", 2);
            assertThat(lines)
                    .as(expectation)
                    .anyMatch(line -> line.contains(placeAndFix[0]) && line.contains(placeAndFix[1]));
        }
        assertThat(lines).hasSameSizeAs(expectations);
    }

    @Dependent
    public static class Suspending {
        @Locked
        public Object order(Continuation rest) {
            return "suspended";
        }
    }

    @Test
    void aKotlinSuspendFunctionFailsTheDeployment() {
        assertThat(App.failure(redis.settings(), Suspending.class)).contains("suspend function");
    }
}
