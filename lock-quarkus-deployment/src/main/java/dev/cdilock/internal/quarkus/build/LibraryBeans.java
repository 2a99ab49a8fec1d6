package dev.cdilock.internal.quarkus.build;

import dev.cdilock.internal.cdi.AttemptInterceptor;
import dev.cdilock.internal.cdi.CommitInterceptor;
import dev.cdilock.internal.cdi.ContainerTransactions;
import dev.cdilock.internal.cdi.JoinInterceptor;
import dev.cdilock.internal.cdi.LockBeans;
import dev.cdilock.internal.cdi.LockInterceptor;
import dev.cdilock.internal.cdi.boot.RequestMark;
import dev.cdilock.internal.monitor.Monitoring;
import dev.cdilock.internal.quarkus.QuarkusDeployment;
import dev.cdilock.internal.quarkus.TransactionBegins;
import io.quarkus.arc.processor.BeanDeployment;
import io.quarkus.bootstrap.classloading.QuarkusClassLoader;
import jakarta.enterprise.inject.spi.DeploymentException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The library's beans, as far as an application has what they need. */
record LibraryBeans(boolean hasTransactions, boolean hasMicrometer) {
    /** By name, since it does not link without Micrometer. */
    private static final String MICROMETER = "dev.cdilock.internal.quarkus.MicrometerMetrics";

    List<String> all() {
        List<String> all = new ArrayList<>(required());
        // Quarkus can bridge Micrometer to OpenTelemetry, where each call would then count twice.
        all.addAll(Monitoring.beanClassNames(api ->
                QuarkusClassLoader.isClassPresentAtRuntime(api) && !(hasMicrometer && api.contains(".metrics."))));
        if (hasMicrometer) {
            all.add(MICROMETER);
        }
        return all;
    }

    /** Throws if the application has excluded a bean that the locks' promises rest on. */
    void requireIn(BeanDeployment deployment) {
        List<String> missing = new ArrayList<>(required());
        Stream.concat(deployment.getBeans().stream(), deployment.getInterceptors().stream())
                .forEach(bean -> missing.remove(bean.getBeanClass().toString()));
        if (!missing.isEmpty()) {
            throw new DeploymentException("dev.cdilock:lock-quarkus cannot work without " + String.join(", ", missing)
                    + ". Exclude none of the library's classes in quarkus.arc.exclude-types.");
        }
    }

    private List<String> required() {
        List<Class<?>> classes = new ArrayList<>(
                List.of(QuarkusDeployment.class, LockBeans.class, LockInterceptor.class, CommitInterceptor.class));
        if (hasTransactions) {
            classes.addAll(List.of(
                    JoinInterceptor.OnRequired.class,
                    JoinInterceptor.OnRequiresNew.class,
                    ContainerTransactions.class,
                    RequestMark.class,
                    TransactionBegins.class));
        }
        if (QuarkusClassLoader.isClassPresentAtRuntime(AttemptInterceptor.RETRY)) {
            classes.add(AttemptInterceptor.class);
        }
        return classes.stream().map(Class::getName).toList();
    }
}
