package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.Locked;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Beans that call themselves through the container. */
public class SelfInjectionTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    public interface Caller extends Function<Supplier<List<String>>, List<String>> {}

    @ApplicationScoped
    public static class Public implements Caller {
        @Inject
        Public self;

        @Override
        public List<String> apply(Supplier<List<String>> body) {
            return self.locked(body);
        }

        @Locked("self")
        public List<String> locked(Supplier<List<String>> body) {
            return body.get();
        }
    }

    @Dependent
    public static class AnotherInstance implements Caller {
        @Inject
        Instance<AnotherInstance> others;

        @Override
        public List<String> apply(Supplier<List<String>> body) {
            return others.get().locked(body);
        }

        @Locked("self")
        List<String> locked(Supplier<List<String>> body) {
            return body.get();
        }
    }

    @ApplicationScoped
    public static class NotPublic implements Caller {
        @Inject
        NotPublic self;

        @Override
        public List<String> apply(Supplier<List<String>> body) {
            return self.locked(body);
        }

        @Locked("self")
        List<String> locked(Supplier<List<String>> body) {
            return body.get();
        }
    }

    record Hidden(Supplier<List<String>> body) {}

    @ApplicationScoped
    public static class HiddenParameter implements Caller {
        @Inject
        HiddenParameter self;

        @Override
        public List<String> apply(Supplier<List<String>> body) {
            return self.locked(new Hidden(body));
        }

        @Locked("self")
        public List<String> locked(Hidden hidden) {
            return hidden.body().get();
        }
    }

    @Singleton
    public static class NoProxy implements Caller {
        @Inject
        Instance<NoProxy> self;

        @Override
        public List<String> apply(Supplier<List<String>> body) {
            return self.get().locked(body);
        }

        @Locked("self")
        public List<String> locked(Supplier<List<String>> body) {
            return body.get();
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Public.class, AnotherInstance.class})
    void aCallThatEveryContainerInterceptsIsLocked(Class<? extends Caller> bean) {
        try (App app = App.on(redis, bean)) {
            assertThat(app.get(bean).apply(app::held)).containsExactly("self");
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {NotPublic.class, HiddenParameter.class, NoProxy.class})
    void aCallThatWeldWouldNotInterceptIsRefusedThereAndLockedElsewhere(Class<? extends Caller> bean) {
        if (App.CONTAINER.startsWith("Weld")) {
            assertThat(App.problems(redis.settings(), bean))
                    .singleElement()
                    .asString()
                    .contains("#apply(Supplier): it calls", "#locked(", "a reference to this same bean");
        } else {
            aCallThatEveryContainerInterceptsIsLocked(bean);
        }
    }
}
