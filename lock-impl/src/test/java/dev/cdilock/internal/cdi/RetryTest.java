package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockLostException;
import dev.cdilock.Locked;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InterceptorBinding;
import jakarta.interceptor.InvocationContext;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An interceptor that tries again inside the lock. The servers' own Fault Tolerance is tested on the servers. */
public class RetryTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    @InterceptorBinding
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Twice {}

    @Twice
    @Interceptor
    @Priority(Interceptor.Priority.PLATFORM_AFTER + 10)
    public static class Retrying {
        @AroundInvoke
        Object retry(InvocationContext invocation) throws Exception {
            try {
                return invocation.proceed();
            } catch (IllegalStateException first) {
                return invocation.proceed();
            }
        }
    }

    @ApplicationScoped
    public static class Payments {
        @Twice
        @Locked("payment")
        public void pay(Runnable attempt) {
            attempt.run();
        }
    }

    @Test
    void noAttemptStartsOnALostLease() {
        AtomicInteger attempts = new AtomicInteger();
        try (App app = App.on(redis, Payments.class, Retrying.class)) {
            assertThatThrownBy(() -> app.get(Payments.class).pay(() -> {
                        if (attempts.incrementAndGet() == 1) {
                            redis.loseLease("payment");
                            throw new IllegalStateException("declined");
                        }
                    }))
                    .isInstanceOf(LockLostException.class);
        }
        assertThat(attempts).hasValue(1);
    }
}
