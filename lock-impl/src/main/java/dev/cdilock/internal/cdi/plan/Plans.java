package dev.cdilock.internal.cdi.plan;

import dev.cdilock.internal.config.Overrides;
import jakarta.enterprise.inject.spi.DefinitionException;
import jakarta.enterprise.inject.spi.DeploymentException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The plans of one deployment's locked methods. After a method's first call, finding its plan is two map reads. */
public final class Plans {
    private final Container container;

    /** The bean classes that have locked methods and have passed their checks. */
    private final Map<Class<?>, CheckedClass> checked = new ConcurrentHashMap<>();

    /** By the class and method that an interceptor is shown, which may be a generated subclass and a bridge. */
    private final Map<Class<?>, Map<Method, Plan>> called = new ConcurrentHashMap<>();

    private @Nullable Overrides overrides;
    private volatile boolean refusesUnseenTransactions;
    private volatile Consumer<String> templateWatcher = template -> {};

    public Plans(Container container) {
        this.container = container;
    }

    /** Plans the classes that the container announced. Throws all that is wrong. */
    public void addAll(Collection<AnnotatedClass> types) {
        Findings findings = new Findings();
        types.forEach(type -> keep(check(type, findings)));
        findings.log();
        findings.throwProblems();
    }

    /**
     * Like {@link #addAll}, while extensions can still add beans. It returns the classes whose templates name a bean,
     * which must be added again afterwards. If the deployment fails anyway, their problems join its list.
     */
    public List<AnnotatedClass> addAllButThoseNamingBeans(Collection<AnnotatedClass> types) {
        Findings findings = new Findings();
        Findings tooEarly = new Findings();
        List<AnnotatedClass> later = new ArrayList<>();
        for (AnnotatedClass type : types) {
            Findings own = new Findings();
            CheckedClass result = check(type, own);
            if (result.plans().values().stream().anyMatch(Plan::mayNameBean)) {
                later.add(type);
                tooEarly.addAll(own);
            } else {
                findings.addAll(own);
            }
            if (!own.hasProblems()) {
                keep(result);
            }
        }
        if (findings.hasProblems()) {
            findings.addAll(tooEarly);
        }
        findings.log();
        findings.throwProblems();
        return later;
    }

    /** Throws if a method that guards the database begins a transaction unseen. Classes found later are held to it too. */
    public void refuseUnseenTransactions() {
        refusesUnseenTransactions = true;
        Findings findings = new Findings();
        checked.values().forEach(type -> checkTransactions(type, true, findings));
        findings.throwProblems();
    }

    /** Checks a class that the container may not have announced. */
    public void addIfUnseen(Class<?> type) {
        if (!checked.containsKey(type) && !isGenerated(type)) {
            checkLate(type);
        }
    }

    /**
     * Call it once all announced classes are added. It throws for an override that is meant for one of them and fits
     * nothing, and returns a warning for each that may be meant for another application.
     */
    public List<String> unmatchedOverrides() {
        List<String> mistaken = overrides().mistaken();
        if (!mistaken.isEmpty()) {
            throw new DeploymentException(String.join("\n", mistaken));
        }
        return overrides().unmatched();
    }

    /** Shows it the template of each locked method: now, or when its class is found. It may see one twice. */
    public void watchTemplates(Consumer<String> watcher) {
        templateWatcher = watcher;
        checked.values().forEach(this::showTemplates);
    }

    private void showTemplates(CheckedClass type) {
        type.plans()
                .values()
                .forEach(plan -> templateWatcher.accept(plan.options().template()));
    }

    public boolean isEmpty() {
        return checked.isEmpty();
    }

    /** Describes the methods that use the database in this way, sorted. */
    public List<String> methodsThat(Predicate<DatabaseUse> use) {
        return checked.values().stream()
                .flatMap(type -> type.plans().entrySet().stream())
                .filter(entry -> use.test(entry.getValue().database()))
                .map(entry -> Findings.describe(entry.getKey()))
                .distinct()
                .sorted()
                .toList();
    }

    /** Tells whether a locked method, or its class, has the named annotation. */
    public boolean anyHas(String annotation) {
        return checked.values().stream()
                .anyMatch(type -> type.plans().keySet().stream()
                        .anyMatch(method -> type.bean().methodOrClassHas(method, annotation)));
    }

    /** Returns the plan of an intercepted call, or throws: a call with no plan must not run. */
    public Plan of(Class<?> targetClass, Method method) {
        Plan plan = called.getOrDefault(targetClass, Map.of()).get(method);
        if (plan == null) {
            plan = find(targetClass, method);
            called.computeIfAbsent(targetClass, key -> new ConcurrentHashMap<>())
                    .put(method, plan);
        }
        return plan;
    }

    private Plan find(Class<?> targetClass, Method method) {
        if (RestClients.isCallOfOne(targetClass, method)) {
            return planClient(targetClass, method);
        }
        for (Class<?> type = targetClass; type != null && type != Object.class; type = type.getSuperclass()) {
            if (isGenerated(type) && !checked.containsKey(type)) {
                continue;
            }
            CheckedClass candidate = checked.get(type);
            if (candidate == null) {
                candidate = checkLate(type);
            }
            BeanClass bean = candidate.bean();
            Method implementation = bean.hierarchy().implementation(method);
            Plan plan = candidate.plans().get(implementation);
            if (plan != null) {
                return plan;
            }
            if (!bean.sources().of(implementation).isEmpty()) {
                return planLate(bean, implementation, "");
            }
        }
        throw unannotated(method);
    }

    private static DefinitionException unannotated(Method method) {
        return new DefinitionException(Findings.describe(method)
                + " is intercepted as @Locked, but neither it nor its class shows the annotation; write it there");
    }

    /** Not all of the subclasses that containers generate are marked synthetic. */
    private static boolean isGenerated(Class<?> type) {
        return type.isSynthetic() || type.getName().contains("$$");
    }

    private Plan planClient(Class<?> targetClass, Method method) {
        Class<?> client = RestClients.annotatedType(targetClass, method);
        BeanClass bean = new BeanClass(container.annotationsOf(client), container);
        List<Class<?>> interfaces = client.isInterface() ? List.of(client) : List.of(client.getInterfaces());
        boolean served = checked.values().stream()
                .filter(each -> !each.plans().isEmpty())
                .map(each -> each.bean().javaClass())
                .filter(each -> !RestClients.isGenerated(each))
                .anyMatch(each -> interfaces.stream().anyMatch(api -> RestClients.serves(each, api, method)));
        if (bean.sources().of(method).isEmpty()) {
            throw unannotated(method);
        }
        return planLate(bean, method, served ? RestClients.PREFIX : "");
    }

    /** For a class that no event showed, such as a JAX-RS resource with no scope. */
    private CheckedClass checkLate(Class<?> type) {
        Findings findings = new Findings();
        CheckedClass result = check(container.annotationsOf(type), findings);
        if (refusesUnseenTransactions) {
            checkTransactions(result, false, findings);
        }
        findings.throwProblems();
        if (checked.putIfAbsent(type, result) == null) {
            findings.log();
            showTemplates(result);
        }
        return result;
    }

    /** For a method of a locked class that only some containers intercept, such as a private observer. */
    private Plan planLate(BeanClass bean, Method method, String prefix) {
        Findings findings = new Findings();
        Plan plan = new Planner(bean, method, overrides(), findings).plan(prefix);
        findings.throwProblems();
        return plan;
    }

    private CheckedClass check(AnnotatedClass type, Findings findings) {
        BeanClass bean = new BeanClass(type, container);
        if (!bean.sources().hasAny() && !bean.anyMethodHas(InheritsLock.class)) {
            return new CheckedClass(bean, Map.of());
        }
        Placement placement = new Placement(bean, findings);
        List<Method> methods = placement.lockedMethods();
        placement.checkMarks(methods);
        Map<Method, Plan> plans = new ConcurrentHashMap<>();
        methods.forEach(method -> plans.put(method, new Planner(bean, method, overrides(), findings).plan()));
        if (!plans.isEmpty()) {
            new Bypasses(bean, plans, method -> new Planner(bean, method, overrides(), new Findings()).plan())
                    .check(placement, findings);
        }
        return new CheckedClass(bean, plans);
    }

    private static void checkTransactions(CheckedClass type, boolean isAnnounced, Findings findings) {
        UnseenTransactions unseen = new UnseenTransactions(type.bean(), isAnnounced);
        type.plans().forEach((method, plan) -> {
            if (plan.database().guards()) {
                unseen.check(method, findings);
            }
        });
    }

    private void keep(CheckedClass result) {
        if (!result.plans().isEmpty()) {
            checked.put(result.bean().javaClass(), result);
        }
    }

    /** Not read in the constructor, which runs before the container has discovered anything. */
    private synchronized Overrides overrides() {
        if (overrides == null) {
            overrides = container.settings().map(Overrides::new).orElseGet(Overrides::notKnownYet);
        }
        return overrides;
    }

    private record CheckedClass(BeanClass bean, Map<Method, Plan> plans) {}
}
