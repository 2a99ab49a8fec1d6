package dev.cdilock.internal.cdi;

import static dev.cdilock.internal.cdi.DeploymentChecksTest.assertSays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.Locked;
import dev.cdilock.internal.cdi.plan.Plan;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.annotation.Priority;
import jakarta.decorator.Decorator;
import jakarta.decorator.Delegate;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.spi.ConfigProviderResolver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Locks that a method has from an interface or from a method that it overrides. */
public class InterfaceTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    public interface Body extends Supplier<List<String>> {}

    public interface Shop<K> {
        @Locked("dish:{id}")
        List<String> sell(K id, Body body);

        @Locked
        List<String> count(Body body);

        @Locked("replaced")
        List<String> own(Body body);
    }

    @ApplicationScoped
    public static class Canteen implements Shop<Long> {
        @Override
        public List<String> sell(Long renamed, Body body) {
            return body.get();
        }

        @Override
        public List<String> count(Body body) {
            return body.get();
        }

        @Override
        @Locked("own")
        public List<String> own(Body body) {
            return body.get();
        }
    }

    @Test
    void anInterfacesMethodLocksItsImplementationUnlessThatHasALockOfItsOwn() {
        try (App app = App.on(redis, Canteen.class)) {
            Shop<Long> shop = app.get(Canteen.class);

            assertThat(shop.sell(7L, app::held)).containsExactly("dish:7");
            assertThat(app.get(Canteen.class).sell(8L, app::held)).containsExactly("dish:8");
            assertThat(shop.count(app::held)).containsExactly(Shop.class.getName() + "#count");
            assertThat(shop.own(app::held)).containsExactly("own");
        }
    }

    public interface Counted {
        List<String> count(Body body);
    }

    @Locked
    public interface Till extends Counted {}

    public static class Counter {
        public List<String> count(Body body) {
            return body.get();
        }
    }

    @ApplicationScoped
    public static class Register extends Counter implements Till {
        public List<String> other(Body body) {
            return body.get();
        }
    }

    @Test
    void anInterfacesOwnAnnotationLocksItsMethodsAndNoOthers() {
        try (App app = App.on(redis, Register.class)) {
            Register till = app.get(Register.class);

            assertThat(till.count(app::held)).containsExactly(Till.class.getName());
            assertThat(till.other(app::held)).isEmpty();
        }
    }

    public interface Printer {
        @Locked("printer")
        List<String> print(Body body);
    }

    @ApplicationScoped
    public static class Laser implements Printer {
        @Override
        public List<String> print(Body body) {
            return body.get();
        }
    }

    @Decorator
    @Priority(1)
    public static class Stamp implements Printer {
        @Inject
        @Delegate
        Printer delegate;

        @Override
        public List<String> print(Body body) {
            return delegate.print(body);
        }
    }

    @Test
    void aDecoratorOfALockedInterfaceDeploys() {
        try (App app = App.on(redis, Laser.class, Stamp.class)) {
            assertThat(app.get(Laser.class).print(app::held)).containsExactly("printer");
        }
    }

    public static class Store {
        public List<String> put(Long id, Body body) {
            return body.get();
        }
    }

    public interface Keyed<K> {
        @Locked("key:{id}")
        List<String> put(K id, Body body);
    }

    @ApplicationScoped
    public static class OnlyABridge extends Store implements Keyed<Long> {}

    public interface WithDefault extends Keyed<Long> {
        @Override
        default List<String> put(Long id, Body body) {
            return body.get();
        }
    }

    @ApplicationScoped
    public static class OnlyADefault implements WithDefault {}

    @ParameterizedTest
    @ValueSource(classes = {OnlyABridge.class, OnlyADefault.class})
    void aMethodThatTheBeanOnlyInheritsIsLockedOnWeldAndRefusedOnOpenWebBeans(Class<? extends Keyed<Long>> bean) {
        if (App.CONTAINER.startsWith("OpenWebBeans")) {
            assertSays(App.problems(redis.settings(), bean), "#put(Long, Body)|override it there");
            return;
        }
        try (App app = App.on(redis, bean)) {
            assertThat(app.get(bean).put(1L, app::held)).containsExactly("key:1");
        }
    }

    static class Hidden {
        public List<String> print(Body body) {
            return body.get();
        }
    }

    @ApplicationScoped
    public static class Exposed extends Hidden implements Printer {}

    @Test
    void aMethodOfAClassThatIsNotPublicIsLocked() {
        try (App app = App.on(redis, Exposed.class)) {
            assertThat(app.get(Exposed.class).print(app::held)).containsExactly("printer");
        }
    }

    @Locked("whole class")
    public static class Parent {
        @Locked
        public List<String> run(Body body) {
            return List.of();
        }
    }

    @ApplicationScoped
    public static class Child extends Parent {
        @Override
        public List<String> run(Body body) {
            return body.get();
        }
    }

    @Dependent
    public static class Inkjet extends Laser {
        @Override
        public List<String> print(Body body) {
            return body.get();
        }
    }

    @Test
    void anOverrideKeepsTheLockAndTheDefaultNameOfTheMethodThatItOverrides() {
        try (App app = App.on(redis, Child.class, Inkjet.class)) {
            assertThat(app.get(Child.class).run(app::held)).containsExactly(Parent.class.getName() + "#run");
            assertThat(app.get(Inkjet.class).print(app::held)).containsExactly("printer");
        }
    }

    @Test
    void anOverrideKeyMayNameTheInterface() throws Exception {
        String key = Printer.class.getName() + "/print/Locked/maxWait";
        System.setProperty(key, "7s");
        try (App app = App.on(redis, Laser.class)) {
            assertThat(plan(app, Laser.class).options().maxWait()).isEqualTo(Duration.ofSeconds(7));
        } finally {
            System.clearProperty(key);
            ConfigProviderResolver resolver = ConfigProviderResolver.instance();
            resolver.releaseConfig(resolver.getConfig());
        }
    }

    @Test
    void aRestClientDoesNotTakeTheNameThatTheApplicationsOwnImplementationWaitsFor() throws Exception {
        Class<?> client = Proxy.newProxyInstance(
                        getClass().getClassLoader(), new Class<?>[] {Printer.class}, (proxy, method, given) -> null)
                .getClass();
        try (App app = App.on(redis, Child.class)) {
            assertThat(plan(app, client).templates().get(0).expand(new Object[1]))
                    .containsExactly("printer");
        }
        try (App app = App.on(redis, Laser.class)) {
            assertThat(plan(app, client).templates().get(0).expand(new Object[1]))
                    .containsExactly("client:printer");
        }
    }

    private static Plan plan(App app, Class<?> target) throws NoSuchMethodException {
        return app.get(LockExtension.class)
                .deployment()
                .plans()
                .of(target, Printer.class.getMethod("print", Body.class));
    }

    public interface Plotter {
        @Locked("plotter")
        List<String> print(Body body);
    }

    public interface AlsoPrinter {
        @Locked("printer")
        List<String> print(Body body);
    }

    @Dependent
    public static class Torn extends Inkjet implements Plotter {}

    @Dependent
    public static class Agreed extends Laser implements AlsoPrinter {}

    @Dependent
    @Locked("whole class")
    public static class TornByItsClass extends Laser {}

    @Test
    void twoLocksThatDisagreeFailTheDeployment() {
        assertSays(
                App.problems(redis.settings(), Torn.class, Agreed.class, TornByItsClass.class),
                "$Inkjet#print(Body): it gets different locks|$Plotter#print(Body)",
                "$Laser#print(Body): it gets different locks|$TornByItsClass and");
    }
}
