package dev.cdilock.lab.containers.apps.standins;

import io.quarkus.scheduler.Scheduled;
import jakarta.annotation.Resource;
import jakarta.ejb.Schedule;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.build.compatible.spi.AnnotationBuilder;
import jakarta.enterprise.inject.build.compatible.spi.BuildCompatibleExtension;
import jakarta.enterprise.inject.build.compatible.spi.ClassConfig;
import jakarta.enterprise.inject.build.compatible.spi.Enhancement;
import jakarta.enterprise.inject.build.compatible.spi.MethodConfig;
import jakarta.enterprise.lang.model.AnnotationInfo;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.transaction.Transactional;

/**
 * Lets the servers' applications build on Quarkus: an EJB becomes a plain bean, and its timer a Quarkus job. A method gets
 * a transaction only if it names its attribute.
 */
public class StandIns implements BuildCompatibleExtension {
    @Enhancement(types = Object.class, withSubtypes = true, withAnnotations = Stateless.class)
    public void ejbs(ClassConfig type) {
        type.addAnnotation(ApplicationScoped.class);
        if (type.info().methods().stream().anyMatch(method -> method.hasAnnotation(Schedule.class))) {
            // Quarkus keeps a job's bean only for a @Scheduled that is written, but it keeps every named bean.
            type.addAnnotation(Named.class);
        }
        type.methods().stream()
                .filter(method -> method.info().hasAnnotation(Schedule.class))
                .forEach(method -> method.removeAnnotation(
                                annotation -> annotation.name().equals(Schedule.class.getName()))
                        .addAnnotation(AnnotationBuilder.of(Scheduled.class)
                                .member("every", "1s")
                                .build()));
        for (MethodConfig method : type.methods()) {
            AnnotationInfo attribute = method.info().annotation(TransactionAttribute.class);
            if (attribute != null) {
                method.addAnnotation(AnnotationBuilder.of(Transactional.class)
                        .value(Transactional.TxType.valueOf(attribute.value().asEnumConstant()))
                        .build());
            }
        }
    }

    @Enhancement(types = Object.class, withSubtypes = true, withAnnotations = Resource.class)
    public void resources(ClassConfig type) {
        type.fields().stream()
                .filter(field -> field.info().hasAnnotation(Resource.class))
                .forEach(field -> field.addAnnotation(Inject.class));
    }
}
