package dev.cdilock.lab.release.names;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.internal.name.NamedBeans;
import dev.cdilock.internal.name.Template;
import dev.cdilock.lab.release.Release;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Gives random templates to the release's own compiler. Each that it takes must give the same names today. */
@Tag("wide")
class ReleasedTemplatesTest {
    private static final List<String> PIECES = List.of(
            "{",
            "}",
            "{{",
            "$",
            "$$",
            "@",
            "#",
            ":",
            ".",
            " ",
            "\\",
            "'",
            "+",
            "text",
            "id",
            "0",
            "@text",
            "#text",
            "#p0",
            "{text}",
            "${region}",
            "{ 0 }",
            "{id}",
            "{id.value}",
            "{ids}",
            "{ids.all}",
            "{line.id.value}",
            "{line.tags}",
            "{bag}",
            "{day.year}",
            "{text.empty}");

    private static final UnaryOperator<String> SETTINGS = "value of "::concat;

    public record Id(long value) {}

    public record Ids(List<Long> all) {}

    public record Line(Id id, List<String> tags) {}

    public interface Service {
        void call(String text, Id id, Ids ids, Line line, Collection<String> bag, LocalDate day);
    }

    private static final Object[] ARGUMENTS = {
        "${text}{@text}#text",
        new Id(7),
        new Ids(List.of(2L, 1L)),
        new Line(new Id(8), List.of("b", "a")),
        List.of("y", "x"),
        LocalDate.of(2026, 1, 2)
    };

    @Test
    void everyTemplateThatTheReleaseTookGivesTheSameNames() throws Exception {
        Method call = Service.class.getMethods()[0];
        URL[] jar = {Release.allJar().toUri().toURL()};
        List<String> compared = new ArrayList<>();
        try (URLClassLoader release = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader())) {
            Class<?> released = release.loadClass(Template.class.getName());
            Class<?> beans = release.loadClass(NamedBeans.class.getName());
            Object noBeans = Proxy.newProxyInstance(release, new Class<?>[] {beans}, (self, method, arguments) -> {
                throw new IllegalArgumentException("no such bean");
            });
            Method compile =
                    released.getMethod("compile", String.class, Method.class, Class.class, beans, UnaryOperator.class);
            Method expand = released.getMethod("expand", Object[].class);
            Random random = new Random(12);
            for (int i = 0; i < 5_000; i++) {
                String text = Stream.generate(() -> PIECES.get(random.nextInt(PIECES.size())))
                        .limit(1 + random.nextInt(6))
                        .collect(Collectors.joining());
                Object before;
                try {
                    before = compile.invoke(null, text, call, Service.class, noBeans, SETTINGS);
                } catch (InvocationTargetException refused) {
                    assertThat(refused).hasCauseInstanceOf(IllegalArgumentException.class);
                    continue;
                }
                assertThat(today(text, call).expand(ARGUMENTS)).as(text).isEqualTo(expand.invoke(before, (Object)
                        ARGUMENTS));
                compared.add(text);
            }
        }
        assertThat(compared).hasSizeGreaterThan(2_000);
        assertThat(String.join("\n", compared))
                .contains("{{@text", "#{text}", "@{text}", "$}", "{id.value}", "{bag}", "${region}");
    }

    private static Template today(String text, Method call) {
        return Template.compile(
                text,
                call,
                Service.class,
                (name, user) -> {
                    throw new AssertionError(text + " asks for a bean");
                },
                SETTINGS);
    }
}
