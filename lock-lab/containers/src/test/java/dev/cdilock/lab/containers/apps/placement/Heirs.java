package dev.cdilock.lab.containers.apps.placement;

import dev.cdilock.Locked;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;

/** Methods that have their lock from elsewhere, and beans that soundly call themselves. */
public final class Heirs {
    private Heirs() {}

    public interface Api<T> {
        @Locked("interface:{id}")
        String run(T id);
    }

    @ApplicationScoped
    public static class Implementation implements Api<String> {
        @Override
        public String run(String renamed) {
            return Body.run(renamed);
        }
    }

    @Locked
    public interface LockedApi {
        String run(String id);
    }

    public interface WithDefault {
        default String run(String id) {
            return Body.run(id);
        }
    }

    @ApplicationScoped
    @Locked("default:{id}")
    public static class CoversDefault implements WithDefault {}

    public static class Unaware {
        public String run(String id) {
            return Body.run(id);
        }
    }

    @ApplicationScoped
    public static class OfLockedApi extends Unaware implements LockedApi {}

    public interface Keyed<T> {
        @Locked("keyed:{id}")
        String run(T id);
    }

    public static class AlsoUnaware {
        public String run(String id) {
            return Body.run(id);
        }
    }

    @ApplicationScoped
    public static class OnlyABridge extends AlsoUnaware implements Keyed<String> {}

    public abstract static class Parent {
        @Locked("overridden:{id}")
        public String run(String id) {
            return Body.run(id);
        }
    }

    @ApplicationScoped
    public static class Overriding extends Parent {
        @Override
        public String run(String id) {
            return super.run(id).strip();
        }
    }

    @ApplicationScoped
    public static class CallsItself {
        @Inject
        CallsItself self;

        public String injected(String id) {
            return self.run(id);
        }

        @Locked("self:{id}")
        public String run(String id) {
            check(id);
            return Body.run(id);
        }

        @Locked(value = "self:{id}", shared = true)
        public void check(String id) {}
    }

    public interface EjbApi {
        @Locked("ejb-interface:{id}")
        String run(String id);
    }

    public interface KeyedEjbApi<T> {
        @Locked("ejb-bridge:{id}")
        String run(T id);
    }

    public static class UnawareOfEjb {
        public String run(String id) {
            return Body.run(id);
        }
    }
}
