package dev.cdilock.internal.cdi.plan;

import dev.cdilock.Locked;
import dev.cdilock.internal.name.DeclaredType;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;

/** Decides when a locked method's work is over, and notes the methods for which the lock cannot tell. */
final class ReturnType {
    private static final String JAKARTA_ASYNCHRONOUS = "jakarta.enterprise.concurrent.Asynchronous";
    private static final String EJB_ASYNCHRONOUS = "jakarta.ejb.Asynchronous";
    private static final String MICROPROFILE_ASYNCHRONOUS = "org.eclipse.microprofile.faulttolerance.Asynchronous";
    private static final String MICROPROFILE_TIMEOUT = "org.eclipse.microprofile.faulttolerance.Timeout";
    private static final String ASYNC_RESPONSE = "jakarta.ws.rs.container.AsyncResponse";
    private static final String KOTLIN_CONTINUATION = "kotlin.coroutines.Continuation";
    private static final String UNI = "io.smallrye.mutiny.Uni";
    private static final Set<String> LAZY = Set.of(
            "java.util.concurrent.Flow$Publisher",
            "java.util.stream.BaseStream",
            "org.reactivestreams.Publisher",
            UNI,
            "io.vertx.core.Future",
            "jakarta.ws.rs.core.StreamingOutput");

    private final BeanClass bean;
    private final Method method;
    private final Findings findings;
    private final Class<?> type;
    private final boolean uni;

    /** What a call that skips its body must give: the return type, or a followed {@code Uni}'s item. */
    private final Class<?> value;

    ReturnType(BeanClass bean, Method method, Findings findings) {
        this.bean = bean;
        this.method = method;
        this.findings = findings;
        DeclaredType declared = DeclaredType.of(bean.javaClass()).resolve(method.getGenericReturnType());
        type = declared.raw();
        uni = type.getName().equals(UNI) && bean.container().followsUnis();
        value = uni ? declared.resolve(type.getTypeParameters()[0]).raw() : type;
    }

    Plan.Result check(Locked locked) {
        boolean stage = type == CompletionStage.class || type == CompletableFuture.class;
        if (locked.skipIfBusy() && !canSkip()) {
            findings.problem(method, "skipIfBusy has no value to return when it skips; return void or Optional");
        }
        if (locked.skipIfUnavailable() && !canSkip()) {
            findings.problem(method, "skipIfUnavailable has no value to return when it skips; return void or Optional");
        }
        if (locked.fenced()
                && (stage
                        || uni
                        || has(JAKARTA_ASYNCHRONOUS)
                        || has(EJB_ASYNCHRONOUS)
                        || has(MICROPROFILE_ASYNCHRONOUS))) {
            findings.problem(
                    method,
                    "fenced cannot follow an asynchronous method's transactions to other threads;"
                            + " move @Locked to a method of another bean that the asynchronous work calls");
        }
        if (has(MICROPROFILE_ASYNCHRONOUS)) {
            checkBodyOnAnotherThread(locked, stage || uni);
        } else if (!stage && !uni) {
            checkEndsOnReturn();
        } else if (has(MICROPROFILE_TIMEOUT) && bean.container().followsUnis()) {
            // Quarkus takes the return type for a sign that the method is asynchronous.
            findings.problem(
                    method,
                    "@Timeout ends the result and so the lock while the work still runs;"
                            + " move @Locked to a method of another bean that this one calls");
        }
        if (uni) {
            if (locked.interruptOnLoss()) {
                findings.problem(
                        method, "interruptOnLoss needs a thread, and a Uni has none; use locks.current().onLost(...)");
            }
            return value == Optional.class ? Plan.Result.UNI_OF_OPTIONAL : Plan.Result.UNI;
        }
        if (stage) {
            return has(JAKARTA_ASYNCHRONOUS) ? Plan.Result.CONTAINER_STAGE : Plan.Result.STAGE;
        }
        if (type == void.class) {
            return Plan.Result.NOTHING;
        }
        return type == Optional.class ? Plan.Result.OPTIONAL : Plan.Result.VALUE;
    }

    private boolean canSkip() {
        return value == Optional.class || value == (uni ? Void.class : void.class);
    }

    /** Fault Tolerance runs inside the lock, so the stage is the only sign that the body is over. */
    private void checkBodyOnAnotherThread(Locked locked, boolean stage) {
        if (!stage) {
            findings.problem(
                    method,
                    "under MicroProfile @Asynchronous the body would run after the release; return CompletionStage");
        }
        if (has(MICROPROFILE_TIMEOUT)) {
            findings.problem(
                    method,
                    "under MicroProfile @Asynchronous, @Timeout ends the stage and so the lock while the body still"
                            + " runs; move @Locked to a method of another bean that this one calls");
        }
        if (locked.interruptOnLoss()) {
            findings.problem(
                    method,
                    "interruptOnLoss cannot reach the thread that MicroProfile @Asynchronous runs the body on;"
                            + " move @Locked to a method of another bean that this one calls");
        }
    }

    private void checkEndsOnReturn() {
        if (CompletionStage.class.isAssignableFrom(type)) {
            findings.problem(
                    method,
                    "the lock cannot make a %s that ends after the release; declare CompletionStage or CompletableFuture"
                            .formatted(type.getName()));
        } else if (isLazy() || (Future.class.isAssignableFrom(type) && !has(EJB_ASYNCHRONOUS))) {
            findings.problem(
                    method,
                    "the lock is released on return, and work that the %s does later would not be locked; return a"
                                    .formatted(type.getName())
                            + " finished value, such as a List, or a CompletionStage");
        } else if (takes(KOTLIN_CONTINUATION)) {
            findings.problem(
                    method,
                    "the lock would be released when this suspend function first suspends; return a CompletionStage");
        } else if (takes(ASYNC_RESPONSE)) {
            findings.problem(
                    method, "the lock is released on return, not when the response resumes; return a CompletionStage");
        }
    }

    private boolean takes(String type) {
        return Arrays.stream(method.getParameterTypes())
                .anyMatch(parameter -> parameter.getName().equals(type));
    }

    private boolean isLazy() {
        return new Hierarchy(type).types().stream().anyMatch(supertype -> LAZY.contains(supertype.getName()));
    }

    private boolean has(String annotation) {
        return bean.methodOrClassHas(method, annotation);
    }
}
