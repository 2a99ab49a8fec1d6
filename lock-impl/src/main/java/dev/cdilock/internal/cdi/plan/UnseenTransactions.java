package dev.cdilock.internal.cdi.plan;

import dev.cdilock.internal.bytecode.Call;
import dev.cdilock.internal.bytecode.ClassCode;
import dev.cdilock.internal.bytecode.Value;
import jakarta.inject.Inject;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Refuses a locked method whose own code begins a transaction that its lease would never hear of. */
public final class UnseenTransactions {
    private static final String USER_TRANSACTION = "jakarta.transaction.UserTransaction";
    private static final String MANAGER = "jakarta.transaction.TransactionManager";
    private static final Set<String> INJECTING = Set.of(Inject.class.getName(), "jakarta.annotation.Resource");

    private final BeanClass bean;
    private final ClassCode code;
    private final boolean isAnnounced;

    /** @param isAnnounced false for a class that no event showed, whose fields nobody watches */
    UnseenTransactions(BeanClass bean, boolean isAnnounced) {
        this.isAnnounced = isAnnounced;
        this.bean = bean;
        code = new ClassCode(bean.javaClass());
    }

    /** Tells whether what the field holds can be replaced by a transaction that is watched. JTA may be absent. */
    public static boolean canWatch(Field field) {
        return field.getType().getName().equals(USER_TRANSACTION) && !Modifier.isStatic(field.getModifiers());
    }

    void check(Method method, Findings findings) {
        List<Call> calls = code.callsReachedFrom(method);
        if (calls.stream().anyMatch(this::beginsUnseen)
                && calls.stream().noneMatch(call -> call.name().equals("joinTransaction"))) {
            findings.problem(
                    method,
                    "it begins a transaction that the lock cannot see, which could commit after the lock was lost;"
                            + " begin it on a UserTransaction that is injected into a field of a bean with a scope, or"
                            + " call locks.current().joinTransaction() after begin(), or set guardsDatabase = false");
        }
    }

    private boolean beginsUnseen(Call call) {
        return call.name().equals("begin")
                && (call.owner().equals(MANAGER)
                        || (call.owner().equals(USER_TRANSACTION) && !isWatched(call.operand(0))));
    }

    /** One that came through a parameter or a getter is the injected one, if the class has no other. */
    private boolean isWatched(Value transaction) {
        if (!isAnnounced || watchedFields().findAny().isEmpty()) {
            return false;
        }
        return (transaction instanceof Value.Field field && isInjected(field.name())) || !fetchesOneItself();
    }

    private Stream<Field> watchedFields() {
        return bean.hierarchy().types().stream()
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .filter(UnseenTransactions::canWatch);
    }

    private boolean isInjected(String name) {
        return watchedFields()
                .filter(field -> field.getName().equals(name))
                .map(Field::getAnnotations)
                .flatMap(Stream::of)
                .map(Annotation::annotationType)
                .anyMatch(annotation -> INJECTING.contains(annotation.getName()));
    }

    /** Constructors do not count, since the fields are replaced after them. */
    private boolean fetchesOneItself() {
        return bean.hierarchy().types().stream()
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .flatMap(method -> code.bodyOf(method).calls().stream())
                .anyMatch(call -> code.ownClass(call.owner()).isEmpty() && fetchesOne(call));
    }

    /** As {@code getUserTransaction()} does, and a look-up by its JNDI name or its class. */
    private static boolean fetchesOne(Call call) {
        return call.descriptor().endsWith("/UserTransaction;")
                || call.operands().stream()
                        .anyMatch(operand -> operand instanceof Value.Constant constant
                                && constant.value().toString().matches("\\S*/UserTransaction;?"));
    }
}
