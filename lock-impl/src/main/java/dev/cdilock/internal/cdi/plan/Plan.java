package dev.cdilock.internal.cdi.plan;

import dev.cdilock.internal.engine.Options;
import dev.cdilock.internal.name.Template;
import jakarta.interceptor.InvocationContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that a call of one locked method needs, worked out once.
 *
 * @param remember null unless the method is {@code @Once}
 */
public record Plan(
        List<Template> templates,
        Options options,
        boolean skipIfBusy,
        boolean skipIfUnavailable,
        DatabaseUse database,
        Result result,
        @Nullable Duration remember) {
    /** What the method returns, as far as the lock cares. */
    public enum Result {
        NOTHING,
        OPTIONAL,
        VALUE,
        STAGE,
        /** A stage under Jakarta Concurrency's {@code @Asynchronous}, whose caller has a future already. */
        CONTAINER_STAGE,
        /** A Mutiny {@code Uni}, in a container that follows them. */
        UNI,
        UNI_OF_OPTIONAL;

        public boolean isUni() {
            return this == UNI || this == UNI_OF_OPTIONAL;
        }

        /** What a call gives that skips its body. */
        public @Nullable Object skipped() {
            return this == OPTIONAL || this == UNI_OF_OPTIONAL ? Optional.empty() : null;
        }

        public boolean isStage() {
            return this == STAGE || this == CONTAINER_STAGE;
        }
    }

    /** Goes by the text, since a template does not compile until its bean is there. */
    boolean mayNameBean() {
        return options.template().contains("@");
    }

    public List<String> names(InvocationContext invocation) {
        Object[] arguments = invocation.getParameters();
        if (templates.size() == 1) {
            return templates.get(0).expand(arguments);
        }
        List<String> names = new ArrayList<>();
        for (Template template : templates) {
            names.addAll(template.expand(arguments));
        }
        return names;
    }
}
