package dev.cdilock.internal.cdi.plan;

import dev.cdilock.internal.name.SpringSyntax;
import dev.cdilock.internal.name.Template;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Refuses templates that seem to follow an argument, and would give one lock for all arguments. */
final class AnnotationLint {
    /** The group is the key, if it could also be a parameter or a path from one. */
    private static final Pattern SETTING = Pattern.compile("\\$\\{\\s*(\\p{javaJavaIdentifierStart}[^:}]*)[:}]");

    private AnnotationLint() {}

    static void check(BeanClass bean, LockSource source, Consumer<String> problems) {
        for (String template : source.binding().locked().value()) {
            SpringSyntax.meant(template, source.declaration())
                    .ifPresent(meant -> problems.accept(
                            "\"#\" is plain text in \"%s\", so the lock's name does not follow that argument; write \"%s\""
                                    .formatted(template, meant)));
            // ${user} and ${path} would find a variable of the environment, and deploy.
            List<String> keys = SETTING.matcher(template)
                    .results()
                    .map(setting -> setting.group(1).strip())
                    .toList();
            for (String key : keys) {
                if (isPart(key, bean, source) && !template.replace("${", "").contains("{" + key + "}")) {
                    problems.accept(
                            "\"${\" in \"%s\" reads a setting, not the argument %s; drop the \"$\", or rename the parameter if the setting is meant"
                                    .formatted(template, key));
                }
            }
        }
    }

    private static boolean isPart(String key, BeanClass bean, LockSource source) {
        try {
            Template.compile(
                    "{" + key + "}",
                    source.declaration(),
                    bean.javaClass(),
                    bean.container().namedBeans(),
                    setting -> setting);
            return true;
        } catch (IllegalArgumentException notOne) {
            return false;
        }
    }
}
