package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.Locked;
import dev.cdilock.internal.cdi.boot.DeploymentSource;
import dev.cdilock.internal.cdi.plan.Plans;
import dev.cdilock.internal.engine.Options;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.spi.ConfigProviderResolver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Settings in templates and durations, and an operator's overrides. */
class ConfiguredValuesTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private static final String SHOP = Shop.class.getName();

    @AutoClose
    private final Logs logs = new Logs();

    private final List<String> keys = new ArrayList<>();

    @ApplicationScoped
    public static class Shop {
        @Locked(value = "${shop.region}:${shop.aisle:a}:{item}", maxWait = "${shop.wait:3s}")
        public List<String> order(String item, Supplier<List<String>> body) {
            return body.get();
        }

        @Locked(value = "ovens", permits = 3, take = 2)
        public void bake() {}

        @Locked(value = "report", minHold = "10m", maxHold = "2h")
        public void report() {}
    }

    @Locked(permits = 2)
    public static class Base {
        public void inherited() {}
    }

    @Dependent
    public static class Derived extends Base {
        public void own() {}
    }

    /** A configuration that is kept would go on listing the keys of another test. */
    @BeforeEach
    @AfterEach
    void forgetConfiguration() {
        keys.forEach(System::clearProperty);
        ConfigProviderResolver resolver = ConfigProviderResolver.instance();
        resolver.releaseConfig(resolver.getConfig());
    }

    @Test
    void settingsAndOverridesAreReadOnceAndTheLogSaysWhereTheyWent() throws Exception {
        set("shop.region", "eu");
        set("Locked/permits", "5");
        set(SHOP + "/report/Locked/minHold", "1s");
        set(SHOP + "/report/Locked/maxHold", "5s");
        set("other.Application/Locked/maxWait", "1s");

        try (App app = App.on(redis, Shop.class)) {
            set("shop.region", "us");

            assertThat(app.get(Shop.class).order("tea", app::held)).containsExactly("eu:a:tea");
            Options order = options(app, Shop.class, "order", String.class, Supplier.class);
            assertThat(order.maxWait()).isEqualTo(Duration.ofSeconds(3));
            assertThat(order.exclusive()).isTrue();
            assertThat(options(app, Shop.class, "bake").permits()).isEqualTo(5);
            assertThat(options(app, Shop.class, "report").maxHold()).isEqualTo(Duration.ofSeconds(5));
        }

        assertThat(logs.infos())
                .filteredOn(line -> line.startsWith("@Locked"))
                .singleElement()
                .asString()
                .contains(
                        "#order(String, Supplier): shop.region=eu",
                        "#bake(): Locked/permits=5",
                        "#report(): " + SHOP + "/report/Locked/maxHold=5s, " + SHOP + "/report/Locked/minHold=1s");
        assertThat(logs.warnings())
                .singleElement()
                .asString()
                .startsWith("other.Application/Locked/maxWait overrides nothing");
    }

    @Test
    void aMisspeltOverrideOfALockedClassFailsTheDeployment() {
        set("shop.region", "eu");
        set(SHOP + "/bake/Locked/maxWiat", "1s");
        set(SHOP + "/baek/Locked/permits", "2");
        set(SHOP + "/Locked/permits", "4");

        assertThat(App.failure(redis.settings(), Shop.class))
                .contains("/bake/Locked/maxWiat overrides nothing", "/baek/Locked/permits overrides nothing")
                .doesNotContain(SHOP + "/Locked/permits");
    }

    @Test
    void aKeyNamesTheBeanClassOrTheClassWithTheMethodOrTheAnnotation() throws Exception {
        set(Base.class.getName() + "/Locked/permits", "4");
        set(Derived.class.getName() + "/inherited/Locked/permits", "6");

        try (App app = App.on(redis, Derived.class)) {
            assertThat(options(app, Derived.class, "own").permits()).isEqualTo(4);
            assertThat(options(app, Derived.class, "inherited").permits()).isEqualTo(6);
        }
        assertThat(logs.warnings()).isEmpty();
    }

    @Test
    void oneFailureNamesEveryKeyThatIsMissingOrBad() {
        set("shop.wait", "5");
        set(SHOP + "/order/Locked/permits", "2");
        set(SHOP + "/bake/Locked/permits", "1");
        set(SHOP + "/report/Locked/maxHold", "1m");

        assertThat(App.failure(redis.settings(), Shop.class))
                .contains(
                        "the setting shop.region has no value",
                        "maxWait = \"${shop.wait:3s}\": \"5\" has no unit",
                        SHOP + "/order/Locked/permits=2 is refused",
                        "needs permits of 2 or more (it has " + SHOP + "/bake/Locked/permits=1)",
                        "longer than maxHold (it has " + SHOP + "/report/Locked/maxHold=1m)");
    }

    private void set(String key, String value) {
        keys.add(key);
        System.setProperty(key, value);
    }

    private static Options options(App app, Class<?> bean, String method, Class<?>... parameters) throws Exception {
        Plans plans = app.get(DeploymentSource.class).deployment().plans();
        return plans.of(bean, bean.getMethod(method, parameters)).options();
    }
}
