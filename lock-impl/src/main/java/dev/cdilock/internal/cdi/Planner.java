package dev.cdilock.internal.cdi;

import dev.cdilock.Locked;
import dev.cdilock.internal.config.Durations;
import dev.cdilock.internal.engine.Options;
import dev.cdilock.internal.fence.Fence;
import dev.cdilock.internal.name.Template;
import dev.cdilock.internal.store.Names;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Works out the plan of one locked method, and notes everything that is wrong with its annotation. */
final class Planner {
    private final BeanClass bean;
    private final Method method;
    private final Findings findings;

    Planner(BeanClass bean, Method method, Findings findings) {
        this.bean = bean;
        this.method = method;
        this.findings = findings;
    }

    /** The plan is fit for use only if no problem was noted. */
    Plan plan() {
        List<Binding> bindings = bean.bindings(method);
        Locked locked = bindings.get(0).locked();
        if (bindings.stream().anyMatch(other -> !other.locked().equals(locked))) {
            problem("its stereotypes or bindings bring different @Locked annotations; write one @Locked directly");
        }
        Plan.Result result = new ReturnType(bean, method, findings).check(locked);
        boolean unnamed = locked.value().length == 0;
        String template = unnamed ? bean.defaultName(method) : String.join(",", locked.value());
        List<Template> templates = unnamed ? List.of(Template.constant(template)) : templates(locked);
        return new Plan(templates, options(locked, template), locked.skipIfBusy(), Binding.isFenced(locked), result);
    }

    private List<Template> templates(Locked locked) {
        List<Template> templates = new ArrayList<>();
        for (String text : locked.value()) {
            try {
                Template template = Template.compile(text, method, bean.javaClass());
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
        options = with(options, locked.permits() != 1, given -> given.permits(locked.permits()));
        int take = Binding.take(locked);
        options = with(options, take != 1, given -> given.take(take).requireEnoughPermits());
        options = with(options, Binding.isFenced(locked), Fence::requireExclusive);
        return with(options, locked.fair(), Options::fair);
    }

    private Options with(Options options, String member, String text, BiFunction<Options, Duration, Options> set) {
        return with(options, !text.isEmpty(), given -> set.apply(given, Durations.parse(member, text)));
    }

    private Options with(Options options, boolean wanted, UnaryOperator<Options> change) {
        try {
            return wanted ? change.apply(options) : options;
        } catch (IllegalArgumentException e) {
            problem(String.valueOf(e.getMessage()));
            return options;
        }
    }

    private void problem(String text) {
        findings.problem(method, text);
    }
}
