package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.Locked;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Stereotype;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.InterceptionFactory;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.interceptor.InterceptorBinding;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The ways in which the annotation reaches a method. Each body returns the names that Redis says are held. */
public class InheritanceTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private static App app;

    @Locked
    public abstract static class Base {
        public List<String> inherited() {
            return app.held();
        }

        @Locked
        public List<String> own() {
            return app.held();
        }

        @Locked
        public List<String> own(int overload) {
            return app.held();
        }
    }

    @ApplicationScoped
    public static class Derived extends Base {
        public List<String> declared() {
            return app.held();
        }
    }

    @ApplicationScoped
    @Locked(value = "table:{0}", shared = true)
    public static class Tables {
        private List<String> heldAtStart = List.of("never started");

        @PostConstruct
        void start() {
            heldAtStart = helper();
        }

        public List<String> seat(int table) {
            return helper();
        }

        @Locked("all tables")
        public String clear() {
            return helper() + " " + app.holders("all tables").get(0).mode() + " " + heldAtStart;
        }

        private static List<String> helper() {
            return app.held();
        }
    }

    public record Order(long dishId) {}

    @ApplicationScoped
    public static class Handler implements Function<Order, List<String>> {
        @Override
        @Locked("dish:{order.dishId}")
        public List<String> apply(Order order) {
            return app.held();
        }
    }

    public abstract static class Repository<K> {
        @Locked("row:{key}")
        public List<String> save(K key) {
            return app.held();
        }

        @Locked("replaced")
        public List<String> delete(K key) {
            return List.of();
        }
    }

    @ApplicationScoped
    public static class Dishes extends Repository<Long> {
        @Override
        @Locked("gone:{id}")
        public List<String> delete(Long id) {
            return app.held();
        }
    }

    @Stereotype
    @Locked
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    public @interface Serial {}

    @Stereotype
    @Serial
    @ApplicationScoped
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    public @interface Job {}

    @Job
    public static class Stereotyped {
        public List<String> run() {
            return app.held();
        }
    }

    @InterceptorBinding
    @Locked("till:{0}")
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE, ElementType.METHOD})
    public @interface PerTill {}

    @Dependent
    public static class Tills implements Serializable {
        private static final long serialVersionUID = 1L;

        @PerTill
        public List<String> count(int till) {
            return app.held();
        }

        public List<String> look() {
            return app.held();
        }
    }

    @ApplicationScoped
    public static class Plain {
        public List<String> seat(int table) {
            return app.held();
        }
    }

    public static class AddsTheAnnotation implements Extension {
        void add(@Observes ProcessAnnotatedType<Plain> event) {
            event.configureAnnotatedType().add(Tables.class.getAnnotation(Locked.class));
        }
    }

    /** No bean, like a JAX-RS resource with no scope. */
    public static class Resource {
        @Locked("resource:{id}")
        public List<String> get(int id) {
            return app.held();
        }
    }

    @BeforeAll
    static void start() {
        app = App.on(
                redis,
                Derived.class,
                Tables.class,
                Handler.class,
                Dishes.class,
                Stereotyped.class,
                Tills.class,
                Plain.class,
                AddsTheAnnotation.class,
                Heard.class);
    }

    @AfterAll
    static void stop() {
        app.close();
    }

    @Test
    void theContainerIsTheOneThatThisRunAskedFor() {
        Class<?> manager = app.get(BeanManager.class).getClass();
        String name = manager.getName().startsWith("org.jboss.weld") ? "Weld " : "OpenWebBeans ";
        assertThat(name + manager.getPackage().getImplementationVersion()).startsWith(App.CONTAINER);
    }

    @Test
    void aClassesDefaultNameIsThatOfTheClassThatCarriesTheAnnotation() {
        Derived bean = app.get(Derived.class);
        assertThat(bean.inherited()).containsExactly(Base.class.getName());
        assertThat(bean.declared()).containsExactly(Base.class.getName());
    }

    @Test
    void aMethodsDefaultNameIsSharedByItsOverloads() {
        Derived bean = app.get(Derived.class);
        assertThat(bean.own()).containsExactly(Base.class.getName() + "#own").isEqualTo(bean.own(1));
    }

    @Test
    void aMethodsAnnotationReplacesItsClassesEntirelyAndCallbacksTakeNoLock() {
        assertThat(app.get(Tables.class).seat(4)).containsExactly("table:4");
        assertThat(app.get(Tables.class).clear()).isEqualTo("[all tables] exclusive []");
    }

    @Test
    void aCallThroughABridgeIsLockedOnce() {
        Function<Order, List<String>> handler = app.get(Handler.class);
        assertThat(handler.apply(new Order(5))).containsExactly("dish:5");
        assertThat(app.get(Heard.class).events()).containsOnlyOnce("released [dish:5]");
    }

    @Test
    void aGenericSuperclassesMethodIsLockedAsItIsOrAsItIsOverridden() {
        Repository<Long> dishes = app.get(Dishes.class);
        assertThat(dishes.save(6L)).containsExactly("row:6");
        assertThat(dishes.delete(6L)).containsExactly("gone:6");
    }

    @Test
    void aStereotypesDefaultNameIsThatOfTheClassThatWearsIt() {
        assertThat(app.get(Stereotyped.class).run()).containsExactly(Stereotyped.class.getName());
    }

    @Test
    void anApplicationsOwnBindingCanBringTheAnnotation() {
        assertThat(app.get(Tills.class).count(2)).containsExactly("till:2");
        assertThat(app.get(Tills.class).look()).isEmpty();
    }

    @Test
    void anAnnotationThatAnExtensionAddedCounts() {
        assertThat(app.get(Plain.class).seat(3)).containsExactly("table:3");
    }

    @Test
    void aClassThatNoEventShowedIsPlannedAtItsFirstCall() {
        BeanManager beans = app.get(BeanManager.class);
        InterceptionFactory<Resource> factory =
                beans.createInterceptionFactory(beans.createCreationalContext(null), Resource.class);
        assertThat(factory.createInterceptedInstance(new Resource()).get(8)).containsExactly("resource:8");
    }

    @Test
    @SuppressWarnings("BanSerializableRead") // It reads what it has just written.
    void aBeanThatWasPassivatedIsStillLocked() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(app.get(Tills.class));
        }
        Tills activated = (Tills) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertThat(activated.count(1)).containsExactly("till:1");
    }
}
