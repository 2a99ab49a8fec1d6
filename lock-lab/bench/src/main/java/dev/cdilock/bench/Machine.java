package dev.cdilock.bench;

import com.sun.management.OperatingSystemMXBean;
import dev.cdilock.testkit.RedisServer;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Describes the hardware and the versions behind a report. */
final class Machine {
    private static final String CLIENT_JARS =
            "(jedis|redisson|spring-integration-redis|lettuce-core|weld-se-core)-\\d.*";

    private Machine() {}

    static String describe(RedisServer redis) throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        Path cpuInfo = Path.of("/proc/cpuinfo");
        String cpu = Files.exists(cpuInfo) ? field(Files.readString(cpuInfo), "model name") : "unknown";
        return "- Hardware: " + system.getAvailableProcessors() + " cores (" + cpu + ", " + system.getArch() + "), "
                + Table.whole(system.getTotalMemorySize() / Math.pow(2, 30)) + " GiB, shared by the clients and Redis;"
                + " load average " + Table.number("%.1f", system.getSystemLoadAverage()) + " at the start\n"
                + "- Software: " + system.getName() + " " + system.getVersion() + ", Java " + Runtime.version()
                + ", Redis " + field(String.valueOf(redis.command("INFO", "server")), "redis_version") + ", "
                + libraries() + "\n";
    }

    private static String libraries() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> new File(entry).getName())
                .filter(jar -> jar.matches(CLIENT_JARS))
                .map(jar -> jar.replace(".jar", ""))
                .collect(Collectors.joining(", "));
    }

    private static String field(String lines, String name) {
        return lines.lines()
                .filter(line -> line.startsWith(name))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse("unknown");
    }
}
