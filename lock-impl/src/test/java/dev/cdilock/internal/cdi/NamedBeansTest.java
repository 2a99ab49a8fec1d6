package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cdilock.Locked;
import dev.cdilock.internal.cdi.boot.ContextBeans;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.ContextNotActiveException;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Alternative;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.Specializes;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.inject.Named;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Templates that name a bean. */
class NamedBeansTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    @Named("tenant")
    @RequestScoped
    public static class Tenant {
        private Supplier<String> id = () -> null;

        public String getId() {
            return id.get();
        }

        public void answer(Supplier<String> id) {
            this.id = id;
        }
    }

    @ApplicationScoped
    public static class Seats {
        @Locked("{@tenant.id}:seat:{code}")
        public List<String> book(String code, Supplier<List<String>> body) {
            return body.get();
        }
    }

    @Test
    void eachRequestLocksItsOwnTenantsName() {
        try (App app = App.on(redis, Tenant.class, Seats.class)) {
            for (String id : List.of("acme", "{code}${user.name}")) {
                assertThat(inRequest(app, () -> {
                            app.get(Tenant.class).answer(() -> id);
                            return app.get(Seats.class).book("7A", app::held);
                        }))
                        .containsExactly(id + ":seat:7A");
            }
        }
    }

    @Test
    void aValueThatCannotBeReadStopsTheCallBeforeItsBody() {
        try (App app = App.on(redis, Tenant.class, Seats.class)) {
            Supplier<List<String>> book = () -> app.get(Seats.class).book("7A", () -> fail("The body ran"));
            String part = "{@tenant.id} in the lock name of " + Seats.class.getName() + "#book";
            SecurityException own = new SecurityException();

            // OpenWebBeans keeps a request open on the thread that started it.
            assertThat(CompletableFuture.supplyAsync(book, task -> new Thread(task).start()))
                    .failsWithin(Duration.ofSeconds(30))
                    .withThrowableThat()
                    .havingCause()
                    .isInstanceOf(IllegalStateException.class)
                    .withMessageContainingAll(part, "not active")
                    .withCauseInstanceOf(ContextNotActiveException.class);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> inRequest(app, book))
                    .withMessage(part + " is null");
            assertThatThrownBy(() -> inRequest(app, () -> {
                        app.get(Tenant.class).answer(() -> {
                            throw own;
                        });
                        return book.get();
                    }))
                    .isSameAs(own);
        }
    }

    public record Region(String code) {}

    @Dependent
    public static class Producers {
        @Produces
        @Named
        Region region() {
            return new Region("eu");
        }

        @Produces
        @Named
        @RequestScoped
        Tenant nowhere() {
            return null;
        }

        @Produces
        @Named
        long shard() {
            return 3;
        }

        @Produces
        @Named
        String nothing() {
            return null;
        }
    }

    @Named("visit")
    @Dependent
    public static class Visit {
        static final AtomicInteger ENDED = new AtomicInteger();

        public int getEnded() {
            return ENDED.get();
        }

        @PreDestroy
        void end() {
            ENDED.incrementAndGet();
        }
    }

    @ApplicationScoped
    public static class Stock {
        @Locked("{@region}:{@shard}:{@visit.ended}")
        public List<String> count(Supplier<List<String>> body) {
            return body.get();
        }

        @Locked("{@nowhere.id}")
        public void scopedNull() {}

        @Locked("{@nothing}")
        public void dependentNull() {}
    }

    @Test
    void producersAreReadAndADependentBeanLivesForOneReading() {
        Visit.ENDED.set(0);
        try (App app = App.on(redis, Producers.class, Visit.class, Stock.class)) {
            Stock stock = app.get(Stock.class);

            assertThat(inRequest(app, () -> stock.count(app::held))).containsExactly("eu:3:0");
            assertThat(inRequest(app, () -> stock.count(app::held))).containsExactly("eu:3:1");
            for (Runnable call : List.<Runnable>of(stock::scopedNull, stock::dependentNull)) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> inRequest(app, () -> {
                            call.run();
                            return List.of();
                        }))
                        .withMessageMatching("\\{@no.* (is|meets) null.*");
            }
        }
    }

    @Named("tenant")
    @Alternative
    @Priority(1)
    @ApplicationScoped
    public static class OnlyTenant {
        public int getId() {
            return 42;
        }
    }

    @Test
    void anAlternativeTakesTheName() {
        try (App app = App.on(redis, Tenant.class, OnlyTenant.class, Seats.class)) {
            assertThat(app.get(Seats.class).book("7A", app::held)).containsExactly("42:seat:7A");
        }
    }

    @Specializes
    @ApplicationScoped
    public static class SpecialTenant extends Tenant {
        @Override
        public String getId() {
            return "special";
        }
    }

    @Test
    void aBeanThatSpecializesAnotherTakesItsName() {
        try (App app = App.on(redis, Tenant.class, SpecialTenant.class, Seats.class)) {
            assertThat(app.get(Seats.class).book("7A", app::held)).containsExactly("special:seat:7A");
        }
    }

    /** As in an EAR whose two WARs each have a tenant. */
    @Test
    void aBeanThatTheClassCannotSeeDoesNotCompeteAndOneThatItCanSeeIsAmbiguous() {
        try (App app = App.on(redis, Tenant.class, Seats.class)) {
            BeanManager manager = app.get(BeanManager.class);
            Bean<?> own = manager.resolve(manager.getBeans("tenant"));
            ClassLoader otherWar = new ClassLoader(getClass().getClassLoader()) {};
            Class<?> unseen = Proxy.newProxyInstance(
                            otherWar, new Class<?>[] {Runnable.class}, (self, method, with) -> null)
                    .getClass();
            ContextBeans beans = new ContextBeans(manager);
            beans.offer(own);

            beans.offer(twin(own, unseen));
            assertThat(beans.find("tenant", Seats.class)).isPresent();

            assumeTrue(App.CONTAINER.startsWith("Weld"), "OpenWebBeans resolves only beans of its own making");
            beans.offer(twin(own, Tenant.class));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> beans.find("tenant", Seats.class))
                    .withMessageContaining("several beans are named \"tenant\"");
        }
    }

    private static Bean<?> twin(Bean<?> bean, Class<?> beanClass) {
        InvocationHandler handler = (self, method, arguments) -> switch (method.getName()) {
            case "getBeanClass" -> beanClass;
            case "equals" -> self == arguments[0];
            case "hashCode" -> System.identityHashCode(self);
            default -> method.invoke(bean, arguments);
        };
        return (Bean<?>) Proxy.newProxyInstance(Seats.class.getClassLoader(), new Class<?>[] {Bean.class}, handler);
    }

    public static class AddsTenant implements Extension {
        void add(@Observes @Priority(Integer.MAX_VALUE) AfterBeanDiscovery event) {
            event.addBean()
                    .name("tenant")
                    .beanClass(OnlyTenant.class)
                    .types(OnlyTenant.class, Object.class)
                    .createWith(context -> new OnlyTenant());
        }
    }

    @Test
    void aBeanThatAnExtensionAddsIsFound() {
        try (App app = App.on(redis, AddsTenant.class, Seats.class)) {
            assertThat(app.get(Seats.class).book("7A", app::held)).containsExactly("42:seat:7A");
        }
    }

    @Dependent
    public static class Misspelled {
        @Locked("{@tenant.name}")
        public void property() {}

        @Locked("{@tennant.id}")
        public void bean() {}
    }

    @Dependent
    public static class NoUnit {
        @Locked(maxWait = "5")
        public void call() {}
    }

    @Test
    void aMissingBeanOrPropertyFailsTheDeploymentAloneOrInOneListWithTheRest() {
        String[] problems = {"#bean(): {@tennant.id}", "no bean is named \"tennant\"", "#property(): {@tenant.name}"};

        assertThat(App.failure(redis.settings(), Tenant.class, Misspelled.class))
                .contains(problems);
        assertThat(App.failure(redis.settings(), Tenant.class, Misspelled.class, NoUnit.class))
                .contains(problems)
                .contains("has no unit");
    }

    private static List<String> inRequest(App app, Supplier<List<String>> work) {
        RequestContextController request = app.get(RequestContextController.class);
        request.activate();
        try {
            return work.get();
        } finally {
            request.deactivate();
        }
    }
}
