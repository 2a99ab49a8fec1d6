package dev.cdilock.lab.model;

import dev.cdilock.lab.support.Program;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One search of {@code lock.pml} by spin, which ends at the first error. */
record Search(String output) {
    private static final String MODEL = "lock.pml";
    private static final int DEEP_ENOUGH = 10_000;
    private static final Pattern STATES = Pattern.compile("(\\S+) states, stored");
    private static final Pattern VIOLATION = Pattern.compile("assertion violated (.*)");

    /** For a search of every state, which repays an optimised verifier. */
    static Search ofAll(Path folder, String... macros) throws IOException {
        return run(folder, "-O2", DEEP_ENOUGH, macros);
    }

    /** For a search that should end early, so that compiling is most of its time. */
    static Search forAnError(Path folder, String... macros) throws IOException {
        return run(folder, "-O0", DEEP_ENOUGH, macros);
    }

    static Search toDepth(Path folder, int depth, String... macros) throws IOException {
        return run(folder, "-O0", depth, macros);
    }

    private static Search run(Path folder, String optimisation, int depth, String... macros) throws IOException {
        try (InputStream model = Objects.requireNonNull(Search.class.getResourceAsStream(MODEL), MODEL)) {
            Files.copy(model, folder.resolve(MODEL));
        }
        List<String> spin = new ArrayList<>(List.of("spin"));
        for (String macro : macros) {
            spin.add("-D" + macro);
        }
        spin.addAll(List.of("-a", MODEL));
        execute(folder, spin);
        execute(
                folder,
                List.of("gcc", optimisation, "-w", "-DSAFETY", "-DNOREDUCE", "-DMEMLIM=1800", "-o", "pan", "pan.c"));
        return new Search(execute(folder, List.of(folder.resolve("pan").toString(), "-n", "-w24", "-m" + depth)));
    }

    private static String execute(Path folder, List<String> command) {
        return Program.outputOf(new ProcessBuilder(command).directory(folder.toFile()));
    }

    /** The verifier reports no error, and exits with 0, also when it has run out of depth or memory. */
    boolean wasExhaustive() {
        return output.contains("Full statespace search")
                && !output.contains("Search not completed")
                && !output.contains("max search depth too small");
    }

    boolean foundNoError() {
        return output.contains("errors: 0");
    }

    /** The text of the assertion that failed, or nothing. */
    String violation() {
        Matcher violation = VIOLATION.matcher(output);
        return violation.find() ? violation.group(1) : "";
    }

    String states() {
        Matcher states = STATES.matcher(output);
        return states.find() ? states.group(1) : "no";
    }
}
