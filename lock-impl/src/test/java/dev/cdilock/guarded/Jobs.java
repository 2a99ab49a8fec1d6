package dev.cdilock.guarded;

import dev.cdilock.Locked;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Alternative;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.Stereotype;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import jakarta.enterprise.inject.spi.InterceptionFactory;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InterceptorBinding;
import jakarta.interceptor.InvocationContext;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** An application that starts a container and runs each of its jobs. A test picks the beans that it is to have. */
public final class Jobs {
    private Jobs() {}

    /** With class names as arguments, it turns discovery off and has those beans. */
    public static void main(String[] beans) throws ClassNotFoundException {
        SeContainerInitializer initializer = SeContainerInitializer.newInstance();
        for (String bean : beans) {
            initializer.disableDiscovery().addBeanClasses(Class.forName(bean));
        }
        try (SeContainer container = initializer.initialize()) {
            System.out.println("The container is up");
            container.select(Job.class).forEach(job -> System.out.println(job.run()));
        }
    }

    public interface Job {
        default String run() {
            return "A job ran";
        }
    }

    /** A unit test with no container. */
    public static final class WithNew {
        private WithNew() {}

        public static void main(String[] args) {
            System.out.println(new OnMethod().run());
        }
    }

    @ApplicationScoped
    public static class NoLock implements Job {}

    @ApplicationScoped
    public static class OnMethod implements Job {
        @Override
        @Locked
        public String run() {
            return "A locked job ran";
        }
    }

    @Dependent
    public static class Inheriting extends Unscoped {}

    @Locked
    @Dependent
    public static class OnClass implements Job {}

    @Exclusive
    @Dependent
    public static class ByStereotype implements Job {}

    @Locked
    public interface LockedJob {
        void work();
    }

    @Dependent
    public static class ByInterface implements LockedJob {
        @Override
        public void work() {}
    }

    @Dependent
    public static class ByBinding implements Job {
        @Override
        @OneAtATime
        public String run() {
            return "A locked job ran";
        }
    }

    @Locked
    @Dependent
    @Alternative
    public static class NotEnabled implements Job {}

    @Locked
    @Interceptor
    @Priority(Interceptor.Priority.APPLICATION)
    public static class OwnInterceptor {
        @AroundInvoke
        public Object intercept(InvocationContext invocation) throws Exception {
            return invocation.proceed();
        }
    }

    /** No bean, so no extension is shown it. */
    public static class Unscoped implements Job {
        @Override
        @Locked
        public String run() {
            return "A locked job ran";
        }
    }

    @Dependent
    public static class InterceptingProducer {
        @Produces
        Unscoped job(InterceptionFactory<Unscoped> factory) {
            return factory.createInterceptedInstance(new Unscoped());
        }
    }

    @Locked
    @InterceptorBinding
    @Retention(RetentionPolicy.RUNTIME)
    public @interface OneAtATime {}

    @OneAtATime
    @Stereotype
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Exclusive {}
}
