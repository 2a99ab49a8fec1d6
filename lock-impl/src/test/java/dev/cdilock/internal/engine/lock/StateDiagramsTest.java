package dev.cdilock.internal.engine.lock;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class StateDiagramsTest {
    private static final Pattern ARROW = Pattern.compile("[A-Z_]+ --> [A-Z_]+");

    @Test
    void theDiagramsShowExactlyTheTransitionsOfTheTables() throws IOException {
        String page = Files.readString(Path.of("../docs/contributing/architecture.md"));

        assertDiagram(page, Bid.State.class, Bid.TRANSITIONS);
        assertDiagram(page, Validity.State.class, Validity.TRANSITIONS);
    }

    private static <S extends Enum<S>> void assertDiagram(String page, Class<S> states, Transitions<S> table) {
        List<String> allowed = new ArrayList<>();
        for (S from : states.getEnumConstants()) {
            for (S to : states.getEnumConstants()) {
                if (table.allows(from, to)) {
                    allowed.add(from + " --> " + to);
                }
            }
        }
        int start = page.indexOf("### `" + states.getEnclosingClass().getSimpleName() + "`");
        String diagram = page.substring(start, page.indexOf("\n```\n", start));

        assertThat(ARROW.matcher(diagram).results().map(arrow -> arrow.group()))
                .containsExactlyInAnyOrderElementsOf(allowed);
    }
}
