package dev.cdilock.internal.cdi;

import dev.cdilock.internal.cdi.boot.DeploymentSource;
import dev.cdilock.internal.cdi.plan.UnseenTransactions;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.spi.AnnotatedField;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.enterprise.inject.spi.InjectionTarget;
import jakarta.enterprise.inject.spi.ProcessInjectionTarget;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Set;

/**
 * Once a component has been injected, replaces what its {@code UserTransaction} fields hold with a
 * {@link WatchedUserTransaction}. A decorator would miss {@code @Resource}, which is not CDI's; the field is where
 * every kind of injection ends.
 */
final class UserTransactionFields {
    private UserTransactionFields() {}

    static <T> void watch(ProcessInjectionTarget<T> event, BeanManager beans) {
        AnnotatedType<T> type = event.getAnnotatedType();
        List<Field> fields = type.getFields().stream()
                .map(AnnotatedField::getJavaMember)
                .filter(field -> UnseenTransactions.canWatch(field) && field.trySetAccessible())
                .toList();
        if (!fields.isEmpty()) {
            event.setInjectionTarget(new Watching<>(event.getInjectionTarget(), type.getJavaClass(), fields, beans));
        }
    }

    private record Watching<T>(InjectionTarget<T> target, Class<T> type, List<Field> fields, BeanManager beans)
            implements InjectionTarget<T> {
        @Override
        public void inject(T instance, CreationalContext<T> context) {
            target.inject(instance, context);
            DeploymentSource source =
                    beans.createInstance().select(DeploymentSource.class).get();
            try {
                Object injected = behindProxy(instance);
                for (Field field : fields) {
                    field.set(injected, WatchedUserTransaction.around(field.get(injected), source));
                }
            } catch (IllegalAccessException e) {
                throw new IllegalStateException("The UserTransaction of " + type.getName() + " cannot be watched", e);
            }
        }

        /** OpenWebBeans intercepts with a generated subclass that holds the real instance. */
        private Object behindProxy(T instance) throws IllegalAccessException {
            if (instance.getClass() != type) {
                for (Field field : instance.getClass().getDeclaredFields()) {
                    if (field.getType() == type && field.trySetAccessible() && field.get(instance) != null) {
                        return field.get(instance);
                    }
                }
            }
            return instance;
        }

        @Override
        public T produce(CreationalContext<T> context) {
            return target.produce(context);
        }

        @Override
        public void postConstruct(T instance) {
            target.postConstruct(instance);
        }

        @Override
        public void preDestroy(T instance) {
            target.preDestroy(instance);
        }

        @Override
        public void dispose(T instance) {
            target.dispose(instance);
        }

        @Override
        public Set<InjectionPoint> getInjectionPoints() {
            return target.getInjectionPoints();
        }
    }
}
