package dev.cdilock.internal.quarkus.build;

import dev.cdilock.LockException;
import dev.cdilock.LockFence;
import dev.cdilock.LockInspector;
import dev.cdilock.LockListener;
import dev.cdilock.LockRedis;
import dev.cdilock.LockSettings;
import dev.cdilock.Locked;
import dev.cdilock.Locks;
import dev.cdilock.Once;
import dev.cdilock.internal.cdi.boot.RedisClients;
import dev.cdilock.internal.cdi.plan.InheritsLock;
import dev.cdilock.internal.cdi.plan.Plans;
import dev.cdilock.internal.quarkus.LockRecorder;
import dev.cdilock.internal.quarkus.QuarkusContainer;
import io.quarkus.arc.deployment.AdditionalBeanBuildItem;
import io.quarkus.arc.deployment.AnnotationsTransformerBuildItem;
import io.quarkus.arc.deployment.BeanArchiveIndexBuildItem;
import io.quarkus.arc.deployment.BeanContainerBuildItem;
import io.quarkus.arc.deployment.BeanRegistrationPhaseBuildItem;
import io.quarkus.arc.deployment.ObserverRegistrationPhaseBuildItem;
import io.quarkus.arc.deployment.ObserverRegistrationPhaseBuildItem.ObserverConfiguratorBuildItem;
import io.quarkus.arc.deployment.SyntheticBeansRuntimeInitBuildItem;
import io.quarkus.arc.deployment.UnremovableBeanBuildItem;
import io.quarkus.arc.processor.BeanDeployment;
import io.quarkus.arc.processor.DotNames;
import io.quarkus.builder.item.SimpleBuildItem;
import io.quarkus.deployment.Capabilities;
import io.quarkus.deployment.Capability;
import io.quarkus.deployment.IsTest;
import io.quarkus.deployment.annotations.BuildProducer;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.Consume;
import io.quarkus.deployment.annotations.ExecutionTime;
import io.quarkus.deployment.annotations.Record;
import io.quarkus.deployment.builditem.CombinedIndexBuildItem;
import io.quarkus.deployment.builditem.FeatureBuildItem;
import io.quarkus.deployment.builditem.ServiceStartBuildItem;
import io.quarkus.deployment.metrics.MetricsCapabilityBuildItem;
import io.quarkus.resteasy.reactive.spi.ExceptionMapperBuildItem;
import io.quarkus.runtime.metrics.MetricsFactory;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jboss.jandex.DotName;

/** The extension's build steps. */
public final class LockProcessor {
    private static final Set<DotName> OFFERED =
            Set.of(DotName.createSimple(Locks.class), DotName.createSimple(LockInspector.class));

    /** The beans that the library looks up, which Quarkus would remove as unused. It never removes a named one. */
    private static final Set<String> LOOKED_UP = Set.of(
            Locks.class.getName(),
            LockInspector.class.getName(),
            LockListener.class.getName(),
            LockSettings.class.getName(),
            "jakarta.persistence.EntityManagerFactory",
            "jakarta.transaction.TransactionSynchronizationRegistry");

    private static final Set<String> QUALIFIERS = Set.of(LockRedis.class.getName(), LockFence.class.getName());

    /** The library's beans in this application. */
    public static final class BeansBuildItem extends SimpleBuildItem {
        final LibraryBeans beans;

        BeansBuildItem(LibraryBeans beans) {
            this.beans = beans;
        }
    }

    /** What the start needs to know. */
    public static final class CheckedBuildItem extends SimpleBuildItem {
        final LockedClasses classes;
        final boolean injected;

        CheckedBuildItem(LockedClasses classes, boolean injected) {
            this.classes = classes;
            this.injected = injected;
        }
    }

    @BuildStep
    public FeatureBuildItem feature() {
        return new FeatureBuildItem("cdi-lock");
    }

    @BuildStep
    public BeansBuildItem addBeans(
            Capabilities capabilities,
            Optional<MetricsCapabilityBuildItem> metrics,
            BuildProducer<AdditionalBeanBuildItem> additional) {
        LibraryBeans beans = new LibraryBeans(
                capabilities.isPresent(Capability.TRANSACTIONS),
                metrics.filter(system -> system.metricsSupported(MetricsFactory.MICROMETER))
                        .isPresent());
        additional.produce(new AdditionalBeanBuildItem(
                Locked.class, Once.class, InheritsLock.class, LockRedis.class, LockFence.class));
        additional.produce(AdditionalBeanBuildItem.builder()
                .addBeanClasses(beans.all())
                .setUnremovable()
                .build());
        return new BeansBuildItem(beans);
    }

    @BuildStep(onlyIf = IsTest.class)
    public void addTestRedis(CombinedIndexBuildItem archives, BuildProducer<AdditionalBeanBuildItem> additional) {
        if (TestKit.isUsedByAQuarkusTest(archives.getIndex())) {
            additional.produce(AdditionalBeanBuildItem.builder()
                    .addBeanClass(TestKit.REDIS_BEAN)
                    .setDefaultScope(DotNames.SINGLETON)
                    .setUnremovable()
                    .build());
        }
    }

    @BuildStep
    public AnnotationsTransformerBuildItem markInheritedLocks(
            BeanArchiveIndexBuildItem index, CombinedIndexBuildItem archives) {
        return new AnnotationsTransformerBuildItem(
                new InheritedLocks(archives.getIndex(), index.getIndex()).transformation());
    }

    /** Only Quarkus REST reads this. The mapper is given by name, since it does not link without Jakarta REST. */
    @BuildStep
    public ExceptionMapperBuildItem answer503() {
        return new ExceptionMapperBuildItem(
                "dev.cdilock.internal.rest.LockFailureMapper", LockException.class.getName(), Integer.MAX_VALUE, true);
    }

    @BuildStep
    public UnremovableBeanBuildItem keepBeans() {
        return new UnremovableBeanBuildItem(bean -> bean.getTypes().stream()
                        .map(type -> type.name().toString())
                        .anyMatch(type -> LOOKED_UP.contains(type) || RedisClients.include(type))
                || bean.getQualifiers().stream()
                        .anyMatch(qualifier ->
                                QUALIFIERS.contains(qualifier.name().toString())));
    }

    /**
     * Runs when all beans are known. It claims to add observers only so that it comes before Quarkus's own checks, which
     * would stop at the first private method.
     */
    @BuildStep
    @Consume(ObserverRegistrationPhaseBuildItem.class)
    public CheckedBuildItem check(
            BeanRegistrationPhaseBuildItem phase,
            BeansBuildItem library,
            BeanArchiveIndexBuildItem index,
            BuildProducer<ObserverConfiguratorBuildItem> order) {
        BeanDeployment beans = phase.getBeanProcessor().getBeanDeployment();
        library.beans.requireIn(beans);
        LockedClasses classes = new LockedClasses(beans);
        QuarkusContainer container = new QuarkusContainer(classes.changes(), new BuildBeans(beans), Optional.empty());
        // A class that an extension generates cannot be loaded yet. It is checked at the start.
        List<String> loadable = classes.names().stream()
                .filter(name -> !index.getGeneratedClassNames().contains(DotName.createSimple(name)))
                .toList();
        new Plans(container).addAll(container.classes(loadable));
        boolean injected = beans.getInjectionPoints().stream()
                .anyMatch(point -> OFFERED.contains(point.getType().name()));
        return new CheckedBuildItem(classes, injected);
    }

    @BuildStep
    @Record(ExecutionTime.RUNTIME_INIT)
    @Consume(SyntheticBeansRuntimeInitBuildItem.class)
    public ServiceStartBuildItem prepare(
            LockRecorder recorder, BeanContainerBuildItem beans, CheckedBuildItem checked) {
        recorder.prepare(
                beans.getValue(),
                checked.classes.names(),
                checked.classes.changes().byPlace(),
                checked.injected);
        return new ServiceStartBuildItem("cdi-lock");
    }
}
