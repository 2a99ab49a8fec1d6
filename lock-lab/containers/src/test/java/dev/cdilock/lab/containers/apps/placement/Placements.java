package dev.cdilock.lab.containers.apps.placement;

import dev.cdilock.Locked;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Stereotype;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The places where {@code @Locked} can stand. */
public final class Placements {
    private Placements() {}

    @ApplicationScoped
    @Locked
    public static class OnClass {
        public String run(String id) {
            return Body.run(id);
        }

        @Locked("replaced:{id}")
        public String replaced(String id) {
            return Body.run(id);
        }
    }

    @ApplicationScoped
    public static class OnMethod {
        @Locked
        public String run(String id) {
            return Body.run(id);
        }
    }

    @Locked
    public abstract static class LockedParent {}

    @ApplicationScoped
    public static class InheritsFromClass extends LockedParent {
        public String run(String id) {
            return Body.run(id);
        }
    }

    public abstract static class ParentWithLockedMethod {
        @Locked("inherited:{id}")
        public String run(String id) {
            return Body.run(id);
        }
    }

    @ApplicationScoped
    public static class InheritsMethod extends ParentWithLockedMethod {}

    public interface Handler<T> {
        String handle(T value);
    }

    @ApplicationScoped
    public static class Bridged implements Handler<String> {
        @Override
        @Locked("bridged:{id}")
        public String handle(String id) {
            return Body.run(id);
        }
    }

    @Stereotype
    @Locked
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    public @interface OneAtATime {}

    @ApplicationScoped
    @OneAtATime
    public static class Stereotyped {
        public String run(String id) {
            return Body.run(id);
        }
    }
}
