package dev.cdilock.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class SnippetsTest {
    private static final Path PAGE = Path.of("../docs/recipes.md");
    private static final Pattern SNIPPET = Pattern.compile("```java\n(.*?class (\\w+).*?)```", Pattern.DOTALL);

    @Test
    void everySnippetIsACompiledClassWithoutItsImports() throws IOException {
        List<MatchResult> snippets =
                SNIPPET.matcher(Files.readString(PAGE)).results().toList();

        assertThat(snippets)
                .map(snippet -> snippet.group(2))
                .containsExactly(
                        "Warehouse",
                        "Bank",
                        "Tenant",
                        "Seats",
                        "Payments",
                        "DailyBilling",
                        "Calendar",
                        "InvoiceSender",
                        "RateCache",
                        "RateClient");
        for (MatchResult snippet : snippets) {
            String source =
                    Files.readString(Path.of("src/recipes/java/dev/cdilock/recipes", snippet.group(2) + ".java"));
            assertThat(snippet.group(1)).isEqualTo(source.replaceFirst("(?s).*\nimport [^\n]*\n\n", ""));
        }
    }
}
