package dev.cdilock.lab.history.client;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a client process is told on its command line.
 *
 * @param proxies for each server's port, the port of this client's proxy to it
 */
public record Launch(
        Path folder,
        String name,
        long seed,
        ClientKind kind,
        List<Integer> entryPorts,
        String masterName,
        Map<Integer, Integer> proxies,
        NodeSettings settings) {
    public List<String> toArguments() {
        return List.of(
                folder.toString(),
                name,
                String.valueOf(seed),
                kind.name(),
                entryPorts.stream().map(String::valueOf).collect(Collectors.joining(",")),
                masterName,
                proxies.entrySet().stream()
                        .map(proxy -> proxy.getKey() + ":" + proxy.getValue())
                        .collect(Collectors.joining(",")),
                String.valueOf(settings.strict()),
                String.valueOf(settings.replicaAcks()),
                String.valueOf(settings.backgroundRelease()));
    }

    static Launch parse(String... args) {
        return new Launch(
                Path.of(args[0]),
                args[1],
                Long.parseLong(args[2]),
                ClientKind.valueOf(args[3]),
                Arrays.stream(args[4].split(",")).map(Integer::valueOf).toList(),
                args[5],
                Arrays.stream(args[6].split(","))
                        .map(pair -> pair.split(":"))
                        .collect(Collectors.toMap(pair -> Integer.valueOf(pair[0]), pair -> Integer.valueOf(pair[1]))),
                new NodeSettings(
                        Boolean.parseBoolean(args[7]), Boolean.parseBoolean(args[8]), Boolean.parseBoolean(args[9])));
    }

    /** The file that exists only if the API did something that it does not document. */
    public Path surprises() {
        return folder.resolve(name + ".surprises");
    }
}
