package dev.cdilock.internal.cdi.plan;

import dev.cdilock.Locked;
import dev.cdilock.internal.bytecode.Origin;
import dev.cdilock.internal.bytecode.OwnCall;
import dev.cdilock.internal.bytecode.OwnCalls;
import dev.cdilock.internal.bytecode.Timing;
import dev.cdilock.internal.engine.Options;
import dev.cdilock.internal.name.Template;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Notes each call by which a bean's own code goes around the container to a locked method, without its lock. */
final class Bypasses {
    private final BeanClass bean;
    private final Map<Method, Plan> plans;
    private final Function<Method, Plan> planner;

    /** @param planner plans an overridden method, which only a call on {@code super} runs */
    Bypasses(BeanClass bean, Map<Method, Plan> plans, Function<Method, Plan> planner) {
        this.bean = bean;
        this.plans = plans;
        this.planner = planner;
    }

    void check(Placement placement, Findings findings) {
        for (OwnCall call : OwnCalls.in(bean.javaClass(), placement.entries())) {
            Plan needed = isIntercepted(call) ? null : planOf(call.target());
            if (needed != null) {
                shortfall(call, needed).ifPresent(why -> findings.problem(call.entry(), message(call, why)));
            }
        }
    }

    private boolean isIntercepted(OwnCall call) {
        Container container = bean.container();
        return switch (call.receiver()) {
            case SUPER -> false;
            case THIS ->
                container.interceptsCallsOnThis()
                        && !(call.entry() instanceof Constructor && call.timing() != Timing.AFTERWARDS);
            case SAME_CLASS ->
                call.timing() == Timing.AFTERWARDS || container.interceptsSelfInjected(bean.annotated(), call.target());
        };
    }

    private @Nullable Plan planOf(Method target) {
        Method implementation = bean.hierarchy().implementation(target);
        if (target.isSynthetic() || !Hierarchy.isVirtual(target) || !plans.containsKey(implementation)) {
            return null;
        }
        if (implementation.equals(target)) {
            return plans.get(target);
        }
        LockSource source = bean.sources().of(target).stream()
                .filter(each -> !each.onType() || each.carrier().isAssignableFrom(target.getDeclaringClass()))
                .findFirst()
                .orElse(null);
        if (source == null) {
            return null;
        }
        // An override that repeats a bare @Locked gets a default name of its own, and means no second lock.
        boolean repeated = source.isUnnamed() && bean.source(implementation).isUnnamed();
        return repeated ? plans.get(implementation) : planner.apply(target);
    }

    /** Says why the lock of the call's entry is no substitute, if it is none. */
    private Optional<String> shortfall(OwnCall call, Plan needed) {
        Plan held = plans.get(call.entry());
        if (held == null) {
            return Optional.of("");
        }
        if (call.timing() == Timing.AFTERWARDS
                && !held.result().isStage()
                && !held.result().isUni()) {
            return Optional.of(" (the call may be made after the caller's own lock is released)");
        }
        List<String> heldNames = outlines(held, position -> new Origin.Argument(position, List.of()));
        if (!heldNames.containsAll(outlines(needed, call::argument))) {
            return Optional.of(
                    " (the caller's own lock has another name, or its arguments are not passed on as they are)");
        }
        if (needed.remember() != null && held.remember() == null) {
            return Optional.of(" (the caller's own lock does not look for the mark of @Once)");
        }
        if (!excludesAsMuch(held.options(), needed.options())) {
            return Optional.of(" (the caller's own lock lets in holders that this one keeps out)");
        }
        Locked callers = bean.source((Method) call.entry()).binding().locked();
        Locked callees = bean.source(call.target()).binding().locked();
        if ((callees.fenced() && !callers.fenced())
                || (needed.options().exclusive() && callees.guardsDatabase() && !callers.guardsDatabase())) {
            return Optional.of(" (the caller's own lock differs in guardsDatabase or fenced)");
        }
        return Optional.empty();
    }

    private static boolean excludesAsMuch(Options held, Options needed) {
        return held.exclusive()
                || (held.isShared() == needed.isShared()
                        && held.permits() <= needed.permits()
                        && held.take() >= needed.take());
    }

    /** Equal outlines give equal names at run time. No template has the NUL that marks a value. */
    private static List<String> outlines(Plan plan, IntFunction<Origin> arguments) {
        Template.Outliner outliner = (position, steps) -> {
            Origin origin = arguments.apply(position);
            if (origin instanceof Origin.Constant constant && steps.isEmpty()) {
                return constant.value().toString();
            }
            return "\0" + (origin instanceof Origin.Argument argument ? argument.then(steps) : Origin.UNKNOWN) + "\0";
        };
        return plan.templates().stream()
                .map(template -> template.outline(outliner))
                .toList();
    }

    private String message(OwnCall call, String why) {
        String target = Findings.describe(call.target());
        if (call.receiver() == OwnCall.Receiver.SAME_CLASS) {
            return ("it calls %s through a reference to this same bean (%s), which this container does not intercept,"
                            + " so that lock is not taken%s; make the method and the types in its signature public and"
                            + " give the bean a normal scope such as @ApplicationScoped, or share a private method with"
                            + " no annotation")
                    .formatted(target, call.place(), why);
        }
        return ("it calls %s on %s (%s), which goes around the container, so that lock is not taken%s; call it through"
                        + " the injected bean%s, or share a private method with no annotation")
                .formatted(
                        target,
                        call.receiver() == OwnCall.Receiver.SUPER ? "super" : "this",
                        call.place(),
                        why,
                        isMakingTheBean(call.entry()) ? " once that is made, as from an observer of Startup" : "");
    }

    private boolean isMakingTheBean(Executable entry) {
        return !(entry instanceof Method method)
                || bean.methodHasAny(method, Set.of("jakarta.annotation.PostConstruct", "jakarta.inject.Inject"));
    }
}
