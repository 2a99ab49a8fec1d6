package dev.cdilock.lab.containers.harness;

import java.util.UUID;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives a test class's constructor a shared {@link Fleet}, and each test a {@link Scene} of its own. */
public final class OnServers implements ParameterResolver, ExecutionCondition {
    private static final Namespace NAMESPACE = Namespace.create(OnServers.class);

    @Override
    public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
        return ExtensionContextScope.TEST_METHOD;
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return Server.underTest().lacksWhatIsNamedIn(context.getDisplayName())
                ? ConditionEvaluationResult.disabled("This server does not have the feature")
                : ConditionEvaluationResult.enabled(null);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return type == Fleet.class || type == Scene.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        boolean aside = context.getRequiredTestClass().isAnnotationPresent(Aside.class);
        Fleet fleet = context.getRoot().getStore(NAMESPACE.append(aside)).getOrComputeIfAbsent(Fleet.class);
        if (parameter.getParameter().getType() == Fleet.class) {
            return fleet;
        }
        return context.getStore(NAMESPACE)
                .getOrComputeIfAbsent(
                        Scene.class, key -> fleet.scene(UUID.randomUUID().toString()));
    }
}
