package dev.cdilock.lab.containers.harness;

import dev.cdilock.lab.support.ChildProcess;
import dev.cdilock.lab.support.Java;
import dev.cdilock.lab.support.Ports;
import dev.cdilock.lab.support.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A reader of {@code docs/guide.md}, who types its files and commands as they stand, but for free ports. */
public final class Guide implements AutoCloseable {
    private static final Pattern FILE = Pattern.compile("(?ms)^`([^`\n]+)`\n\n```\\w+\n(.*?)^```");
    private static final Pattern COMMANDS = Pattern.compile("(?ms)^```sh\n(.*?)^```");
    private static final Pattern RESULT = Pattern.compile("(?ms)^```\n\n```text\n(.*?)^```");

    private final Path project;
    private final String repository;
    private final String text;
    private final List<ChildProcess> servers = new ArrayList<>();

    /** {@code repository} is the option that makes Maven find the library. */
    public Guide(Path project, String repository) throws IOException {
        this.project = Files.createDirectory(project);
        this.repository = repository;
        String page = Files.readString(Build.path("lab.checkout").resolve("docs/guide.md"));
        for (String port : List.of("6379", "9092", "8080", "8081")) {
            page = page.replaceAll("\\b" + port + "\\b", String.valueOf(Ports.free()));
        }
        text = page;
    }

    public void writeFiles() throws IOException {
        for (MatchResult block : FILE.matcher(text).results().toList()) {
            Path file = project.resolve(block.group(1));
            Files.createDirectories(file.getParent());
            Files.writeString(file, block.group(2));
        }
    }

    /** Runs the page's block of commands with that index, and returns what they print. */
    public String run(int block) {
        return Program.outputOf(shell("set -e\n" + commands(block)));
    }

    /** Starts each line of that block, as if in a terminal of its own. */
    public List<ChildProcess> start(int block) throws IOException {
        for (String line : commands(block).lines().toList()) {
            servers.add(new ChildProcess(shell("exec " + line), project.resolve(servers.size() + ".log")));
        }
        return List.copyOf(servers);
    }

    /** What the page says that its last command prints. */
    public String promisedResult() {
        return RESULT.matcher(text).results().findFirst().orElseThrow().group(1);
    }

    private String commands(int block) {
        return COMMANDS.matcher(text).results().toList().get(block).group(1);
    }

    private ProcessBuilder shell(String script) {
        String path = Path.of(Build.property("lab.maven")).getParent() + ":" + Java.HOME.resolve("bin") + ":"
                + System.getenv("PATH");
        return new ProcessBuilder(
                        "env", "PATH=" + path, "MAVEN_OPTS=-XX:TieredStopAtLevel=1 " + repository, "sh", "-c", script)
                .directory(project.toFile());
    }

    @Override
    public void close() {
        servers.forEach(ChildProcess::close);
    }
}
