package dev.cdilock.cli;

import dev.cdilock.LockSettings;
import dev.cdilock.cli.Finding.Status;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.script.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.exceptions.JedisException;

@Command(name = "check", description = "Says whether this Redis is fit for locks, and gives each fix.")
final class CheckCommand implements Action {
    @Override
    public Exit run(Options options, Terminal terminal) {
        List<Finding> findings = examine(options.settings());
        boolean isFit = count(findings, Status.FAIL) == 0;
        if (options.json()) {
            terminal.println(Json.check(isFit, findings));
        } else {
            print(findings, terminal);
            long warnings = count(findings, Status.WARN);
            terminal.println("");
            terminal.println(
                    isFit
                            ? "This Redis is fit for locks" + (warnings == 0 ? "." : ", but read the warnings.")
                            : "This Redis is not fit for locks.");
        }
        return isFit ? Exit.OK : Exit.NO;
    }

    private static List<Finding> examine(LockSettings settings) {
        try (Servers servers = Servers.find(settings)) {
            List<Finding> findings = new ArrayList<>();
            Topology topology = servers.topology();
            SentinelVote.of(topology, servers.timeoutMillis())
                    .ifPresent(vote -> findings.add(sentinels(vote, topology.primary(0))));
            for (HostAndPort primary : topology.primaries()) {
                try {
                    findings.addAll(new PrimaryCheck(servers, primary, settings).run());
                } catch (JedisException e) {
                    if (!topology.isCluster()) {
                        throw e;
                    }
                    String fix = "Bring this primary back, or promote one of its replicas";
                    findings.add(
                            new Finding(primary.toString(), "connection", Status.FAIL, Complaints.aboutRedis(e), fix));
                }
            }
            if (count(findings, Status.FAIL) == 0) {
                findings.addAll(slots(servers));
            }
            return findings;
        }
    }

    private static Finding sentinels(SentinelVote vote, HostAndPort primary) {
        int all = vote.sentinels().addresses().size();
        int votes = vote.votesFor(primary);
        String detail = votes + " of " + all + " name " + primary;
        return votes == all
                ? new Finding("", "sentinels", Status.OK, detail, "")
                : new Finding(
                        "",
                        "sentinels",
                        Status.WARN,
                        detail,
                        "Bring the others back, or correct the URL. Without most of them, locks stop when a replica leaves");
    }

    private static List<Finding> slots(Servers servers) {
        try {
            servers.requireBuckets(Keys.BUCKETS);
            return List.of();
        } catch (JedisException e) {
            String fix = servers.topology().isCluster()
                    ? "Give every slot a primary"
                    : "On a Cluster, run ACL SETUSER <user> +cluster|slots +asking";
            return List.of(new Finding("", "slots", Status.FAIL, Complaints.aboutRedis(e), fix));
        }
    }

    private static void print(List<Finding> findings, Terminal terminal) {
        String server = "";
        for (Finding finding : findings) {
            if (!finding.server().equals(server)) {
                server = finding.server();
                terminal.println(server.isEmpty() ? "" : "Primary " + server);
            }
            String status =
                    finding.status() == Status.OK ? "ok" : finding.status().name();
            terminal.println(String.format(Locale.ROOT, "%-4s  %-10s  %s", status, finding.topic(), finding.detail()));
            if (!finding.fix().isEmpty()) {
                terminal.println(" ".repeat(18) + "Fix: " + finding.fix());
            }
        }
    }

    private static long count(List<Finding> findings, Status status) {
        return findings.stream().filter(finding -> finding.status() == status).count();
    }
}
