package dev.cdilock.lab.release.api;

import dev.cdilock.lab.release.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines that CHANGELOG.md has gained since the release. A row of its tables is a change and its step. */
record Changelog(List<String> newLines) {
    private static final Pattern ROW = Pattern.compile("\\|(?<change>[^|]+)\\|(?<step>[^|]+)\\|");
    private static final Pattern NO_STEP = Pattern.compile("(?i)\\W*(none)?\\W*");

    static Changelog between(Build release, Build current) throws IOException {
        return since(textOf(release), textOf(current));
    }

    static Changelog since(String released, String current) {
        List<String> old = released.lines().toList();
        return new Changelog(current.lines().filter(line -> !old.contains(line)).toList());
    }

    /** The change must name the element as code, with no package: {@code `Locked.fair()`}. */
    boolean givesTheStepFor(String element) {
        String code = "`" + element.replaceFirst("^([a-z]\\w*\\.)+", "").replace('$', '.') + "`";
        return newLines.stream()
                .map(ROW::matcher)
                .filter(Matcher::matches)
                .anyMatch(row -> row.group("change").contains(code)
                        && !NO_STEP.matcher(row.group("step")).matches());
    }

    private static String textOf(Build build) throws IOException {
        Path file = build.root().resolve("CHANGELOG.md");
        return Files.exists(file) ? Files.readString(file) : "";
    }
}
