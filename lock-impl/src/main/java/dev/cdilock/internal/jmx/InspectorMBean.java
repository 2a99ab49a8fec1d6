package dev.cdilock.internal.jmx;

import dev.cdilock.LockException;
import dev.cdilock.LockInspector;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.StandardMBean;
import org.jspecify.annotations.Nullable;

/** Translates between a console's strings and the inspector. */
final class InspectorMBean extends StandardMBean implements LocksMXBean {
    private static final Map<String, List<String>> PARAMETERS = Map.of(
            "list", List.of("cursor", "pageSize"),
            "find", List.of("name"),
            "forceRelease", List.of("name", "token"));

    private final LockInspector inspector;
    private final BooleanSupplier reachable;

    InspectorMBean(LockInspector inspector, BooleanSupplier reachable) {
        super(LocksMXBean.class, true);
        this.inspector = inspector;
        this.reachable = reachable;
    }

    @Override
    public boolean isRedisReachable() {
        return reachable.getAsBoolean();
    }

    @Override
    public Page list(@Nullable String cursor, int pageSize) {
        LockInspector.Page page =
                ask(() -> inspector.list(Objects.toString(cursor, "").strip(), pageSize));
        return new Page(
                page.locks().stream().map(InspectorMBean::lock).toList(),
                page.next().orElse(""));
    }

    @Override
    public @Nullable Lock find(String name) {
        return ask(() -> inspector.find(name)).map(InspectorMBean::lock).orElse(null);
    }

    @Override
    public boolean forceRelease(String name, String token) {
        long expected;
        try {
            expected = Long.parseLong(Objects.toString(token, "").strip());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("token must be a holder's token, as list or find shows it", e);
        }
        return ask(() -> inspector.forceRelease(name, expected));
    }

    /** Without this a console shows p0 and p1. */
    @Override
    protected String getParameterName(MBeanOperationInfo operation, MBeanParameterInfo parameter, int index) {
        return Objects.requireNonNull(PARAMETERS.get(operation.getName())).get(index);
    }

    @SuppressWarnings("UnusedException") // A remote console could not load the cause's class.
    private static <T> T ask(Supplier<T> question) {
        try {
            return question.get();
        } catch (LockException e) {
            throw new IllegalStateException(e.getMessage());
        }
    }

    private static Lock lock(LockInspector.LockInfo lock) {
        return new Lock(
                lock.name(),
                lock.holders().stream().map(InspectorMBean::holder).toList(),
                lock.waiters(),
                lock.longestWait().toMillis());
    }

    private static Holder holder(LockInspector.Holder holder) {
        return new Holder(
                holder.node(),
                holder.method(),
                holder.mode(),
                Long.toString(holder.token()),
                holder.age().toMillis(),
                holder.remaining().toMillis(),
                holder.thread());
    }
}
