package dev.cdilock.internal.cdi.intercept;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cdilock.internal.call.Work;
import dev.cdilock.internal.cdi.plan.DatabaseUse;
import dev.cdilock.internal.cdi.plan.Plan;
import dev.cdilock.internal.engine.Options;
import jakarta.interceptor.InvocationContext;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** Every subscription to one {@code Uni} runs on the same invocation. */
class SharedInvocationTest {
    private static final Plan UNI = new Plan(
            List.of(),
            Options.DEFAULTS,
            false,
            false,
            new DatabaseUse(false, false, false, false),
            Plan.Result.UNI,
            null);

    private final Map<String, Object> contextData = new ConcurrentHashMap<>();
    private final InvocationContext invocation = (InvocationContext) Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {InvocationContext.class},
            (proxy, method, arguments) -> contextData);

    private MethodCall subscription(Work<Exception> innerInterceptor) {
        return new MethodCall(invocation, innerInterceptor, UNI, null);
    }

    @Test
    void theInnerInterceptorFindsTheCallOfItsOwnSubscription() throws Exception {
        MethodCall second = subscription(() -> contextData.get(MethodCall.KEY));
        FutureTask<Object> foundBySecond = new FutureTask<>(() -> second.body(null));
        MethodCall first = subscription(() -> {
            Thread other = new Thread(foundBySecond);
            other.start();
            await().until(() -> foundBySecond.isDone() || other.getState() == Thread.State.BLOCKED);
            return contextData.get(MethodCall.KEY);
        });

        assertThat(first.body(null)).isSameAs(first);
        assertThat(foundBySecond.get()).isSameAs(second);
    }
}
