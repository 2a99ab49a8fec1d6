package dev.cdilock.internal.cdi.plan;

import dev.cdilock.Locked;
import dev.cdilock.Once;
import dev.cdilock.internal.config.MethodValues;
import dev.cdilock.internal.config.Overrides;
import dev.cdilock.internal.engine.Options;
import dev.cdilock.internal.fence.Fence;
import dev.cdilock.internal.name.Template;
import dev.cdilock.internal.once.OnceRule;
import dev.cdilock.internal.store.Names;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Works out the plan of one locked method, and notes everything that is wrong with its annotation. */
final class Planner {
    private static final List<String> HIDING_FAILURES = List.of(
            "org.eclipse.microprofile.faulttolerance.Retry",
            "org.eclipse.microprofile.faulttolerance.Fallback",
            "io.smallrye.faulttolerance.api.ApplyGuard");

    private final BeanClass bean;
    private final Method method;
    private final LockSource source;
    private final MethodValues values;
    private final Findings findings;

    Planner(BeanClass bean, Method method, Overrides overrides, Findings findings) {
        this.bean = bean;
        this.method = method;
        this.findings = findings;
        source = bean.source(method);
        values = overrides.of(bean.overrideTarget(method));
    }

    /** The plan is fit for use only if no problem was noted. */
    Plan plan() {
        return plan("");
    }

    /** Puts the prefix before each name. */
    Plan plan(String prefix) {
        Locked locked = source.binding().locked();
        checkAgreement();
        Plan.Result result = new ReturnType(bean, method, findings).check(locked);
        AnnotationLint.check(bean, source, this::problem);
        if (locked.fenced() && !locked.guardsDatabase()) {
            problem("fenced insists on guarding the database, so it cannot have guardsDatabase = false: drop one");
        }
        boolean unnamed = source.isUnnamed();
        String template = unnamed ? source.defaultName() : String.join(",", locked.value());
        List<Template> templates = unnamed ? List.of(Template.constant(template)) : templates(locked);
        Options options = options(locked, template);
        Once once = source.binding().once();
        Duration remember = once == null ? null : checkOnce(once, result);
        if (!values.applied().isEmpty()) {
            findings.configured(method, String.join(", ", values.applied()));
        }
        return new Plan(
                templates.stream().map(each -> each.after(prefix)).toList(),
                options,
                locked.skipIfBusy(),
                locked.skipIfUnavailable(),
                DatabaseUse.of(bean, method, locked.guardsDatabase() && options.exclusive(), locked.fenced()),
                result,
                remember);
    }

    /** Returns for how long its marks last. */
    private Duration checkOnce(Once once, Plan.Result result) {
        if (result != Plan.Result.NOTHING && result != Plan.Result.OPTIONAL) {
            problem(
                    "@Once has no value to return when it skips, and its work must end on return; return void or Optional");
        }
        if (HIDING_FAILURES.stream().anyMatch(annotation -> bean.methodOrClassHas(method, annotation))) {
            problem("@Retry and @Fallback run inside @Once and its transaction, so the work of a failed attempt would"
                    + " commit and count as done; put them on the method that calls this one");
        }
        // A build does not know the settings yet, and makes no call.
        Duration notKnownYet = Duration.ofDays(1);
        if (once.remember().isEmpty()) {
            problem("remember is empty; write a duration, such as 7d");
        }
        return read(
                () -> OnceRule.checked(
                        values.duration("remember", once.remember()).orElse(notKnownYet)),
                notKnownYet);
    }

    private void checkAgreement() {
        if (bean.sources().mixesOnceAndLocked(method)) {
            problem(
                    "it has both @Once and @Locked, perhaps through its class or a method that it overrides. @Once takes its"
                            + " own lock; for a second one, call a @Locked method of another bean from it");
            return;
        }
        for (LockSource other : bean.sources().of(method)) {
            if (!other.agreesWith(source)) {
                problem(
                        other.carrier() == source.carrier()
                                ? "its stereotypes or bindings bring different @Locked annotations; write one @Locked directly"
                                : "it gets different locks from %s and %s; write the @Locked that it should have on the method itself"
                                        .formatted(source.describe(), other.describe()));
            }
        }
    }

    private List<Template> templates(Locked locked) {
        List<Template> templates = new ArrayList<>();
        for (String text : locked.value()) {
            try {
                Template template = Template.compile(
                        text,
                        source.declaration(),
                        bean.javaClass(),
                        bean.container().namedBeans(),
                        values::setting);
                if (template.isConstant()) {
                    Names.of(template.expand(new Object[0]));
                }
                templates.add(template);
            } catch (IllegalArgumentException e) {
                problem(String.valueOf(e.getMessage()));
            }
        }
        return List.copyOf(templates);
    }

    private Options options(Locked locked, String template) {
        Options options = Options.DEFAULTS.origin(template, bean.javaClass().getSimpleName() + "#" + method.getName());
        options = with(options, locked.skipIfBusy(), given -> given.maxWait(Duration.ZERO));
        options = with(options, "maxWait", locked.maxWait(), Options::maxWait);
        options = with(options, "lease", locked.lease(), Options::lease);
        options = with(options, "maxHold", locked.maxHold(), Options::maxHold);
        options = with(options, "minHold", locked.minHold(), Options::minHold);
        options = with(options, locked.interruptOnLoss(), Options::interruptOnLoss);
        options = with(options, locked.shared(), Options::shared);
        int permits = read(() -> values.permits(locked.permits(), locked.shared()), locked.permits());
        options = with(options, permits != 1, given -> given.permits(permits));
        int take = locked.take();
        options = with(options, take != 1, given -> given.take(take).requireEnoughPermits());
        options = with(options, locked.fenced(), Fence::requireExclusive);
        return with(options, locked.fair(), Options::fair);
    }

    private Options with(Options options, String member, String text, BiFunction<Options, Duration, Options> set) {
        Optional<Duration> value = read(() -> values.duration(member, text), Optional.empty());
        return with(options, value.isPresent(), given -> set.apply(given, value.orElseThrow()));
    }

    private <T> T read(Supplier<T> value, T ifBad) {
        try {
            return value.get();
        } catch (IllegalArgumentException e) {
            problem(String.valueOf(e.getMessage()));
            return ifBad;
        }
    }

    private Options with(Options options, boolean wanted, UnaryOperator<Options> change) {
        try {
            return wanted ? change.apply(options) : options;
        } catch (IllegalArgumentException e) {
            List<String> applied = values.applied();
            problem(e.getMessage() + (applied.isEmpty() ? "" : " (it has " + String.join(", ", applied) + ")"));
            return options;
        }
    }

    private void problem(String text) {
        findings.problem(method, text);
    }
}
