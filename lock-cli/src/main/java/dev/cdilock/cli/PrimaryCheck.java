package dev.cdilock.cli;

import static dev.cdilock.cli.Finding.Status.FAIL;
import static dev.cdilock.cli.Finding.Status.OK;
import static dev.cdilock.cli.Finding.Status.WARN;

import dev.cdilock.LockSettings;
import dev.cdilock.cli.Finding.Status;
import dev.cdilock.cli.Probes.Outcome;
import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.recovery.ServerInfo;
import dev.cdilock.internal.redis.script.Replies;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;

/** Judges one primary as a node with the same settings would. */
final class PrimaryCheck {
    private static final Pattern BEFORE_5 = Pattern.compile("[0-4]\\..*");
    private static final Pattern BEFORE_6_2 = Pattern.compile("([0-5]|6\\.[01])\\..*");
    private static final Pattern ABOUT_KEYS = Pattern.compile("(?i)permissions to access .*key");
    private static final int ROUND_TRIPS = 5;
    private static final double DISTANT_MILLIS = 10;

    private final Servers servers;
    private final HostAndPort primary;
    private final LockSettings settings;
    private final Probes probes;
    private final List<Finding> findings = new ArrayList<>();
    private String info = "";

    PrimaryCheck(Servers servers, HostAndPort primary, LockSettings settings) {
        this.servers = servers;
        this.primary = primary;
        this.settings = settings;
        probes = new Probes(servers, primary);
    }

    /** Throws if the primary does not answer, or refuses the login. */
    List<Finding> run() {
        servers.askAll(primary, List.of());
        Outcome reply = probes.run(Command.INFO);
        info = Replies.text(reply.reply());
        if (info.contains("_mode:sentinel")) {
            add(FAIL, "role", "This is a Sentinel", "Start the URL with redis-sentinel://, and end it with #<master>");
            return findings;
        }
        identity(reply);
        version();
        eviction();
        commands();
        replicas();
        roundTrip();
        return findings;
    }

    private void identity(Outcome reply) {
        if (ServerInfo.parse(info) != null) {
            return;
        }
        String why = reply.worked() ? "INFO shows no run_id" : "INFO is refused (" + reply.refusal() + ")";
        String fix = "Use no proxy that hides INFO, and allow it: " + allow("+info");
        if (settings.strictRecovery() && !settings.recoveryWindow().isZero()) {
            add(FAIL, "recovery", why + ", which cdilock.strict-recovery needs", fix);
        } else {
            String unchecked = reply.worked() ? "" : ", and the version and eviction go unchecked";
            add(WARN, "recovery", why + ", so locks are not recovered after a failover" + unchecked, fix);
        }
    }

    private void version() {
        field("redis_version").ifPresent(version -> {
            String name = field("valkey_version").map("Valkey "::concat).orElse("Redis " + version);
            Status status = statusOf(version);
            if (status == OK) {
                add(OK, "version", name, "");
            } else {
                add(status, "version", name + " is older than any that cdi-lock supports", "Upgrade to 6.2 or later");
            }
        });
    }

    /** Before Redis 5, a script may not write after it has read the time. */
    static Status statusOf(String version) {
        if (BEFORE_5.matcher(version).matches()) {
            return FAIL;
        }
        return BEFORE_6_2.matcher(version).matches() ? WARN : OK;
    }

    /** A hosted server may have a limit and not show it. */
    private void eviction() {
        field("maxmemory_policy").ifPresent(policy -> {
            String detail = "maxmemory-policy is " + policy;
            if (policy.equals("noeviction")) {
                add(OK, "eviction", detail, "");
            } else if (field("maxmemory").equals(Optional.of("0"))) {
                add(OK, "eviction", detail + ", which does nothing while there is no maxmemory", "");
            } else {
                add(
                        settings.allowEviction() ? WARN : FAIL,
                        "eviction",
                        detail + ", so Redis may evict a held lock and let a second holder in",
                        "Set maxmemory-policy noeviction on every server, or give the locks a Redis of their own");
            }
        });
    }

    private void commands() {
        int before = findings.size();
        need(FAIL, "GET", probes.runOnKey(Command.GET), "");
        need(FAIL, "SET", probes.runOnKey(Command.SET, "0", "XX"), "");
        need(FAIL, "DEL", probes.runOnKey(Command.DEL), "");
        need(FAIL, "PEXPIRE", probes.runOnKey(Command.PEXPIRE, 1), "");
        need(FAIL, "EVALSHA", probes.scriptByDigest(), "");
        Outcome script = probes.script();
        need(FAIL, "EVAL with TIME", script, "");
        need(WARN, "PING", probes.run(Command.PING), ", so a node reports an outage every few seconds");
        need(WARN, "SCAN", probes.run(Command.SCAN, 0, "COUNT", 1), ", so locks cannot be listed");
        if (servers.topology().isCluster()) {
            need(WARN, "ASKING", probes.run(Command.ASKING), ", so calls fail while their slot migrates");
        }
        if (script.worked()) {
            probes.lostEcho()
                    .ifPresent(why -> add(
                            WARN,
                            "commands",
                            why + ", so waiters poll",
                            "Use no proxy that hides pub/sub, and allow it: "
                                    + allow("+publish +subscribe &"
                                            + servers.keys().channel("*"))));
        }
        if (findings.size() == before) {
            add(OK, "commands", "This user may run all that locks need", "");
        }
    }

    /** One cause, such as a replica's refusal to write, is reported once. */
    private void need(Status otherwise, String command, Outcome outcome, String price) {
        String fix = fixFor(command, outcome.refusal());
        if (!outcome.worked()
                && findings.stream().noneMatch(earlier -> earlier.fix().equals(fix))) {
            add(otherwise, "commands", command + " is refused (" + outcome.refusal() + ")" + price, fix);
        }
    }

    private String fixFor(String command, String refusal) {
        return switch (refusal.split(" ", 2)[0]) {
            case "READONLY", "MASTERDOWN" -> "Give the address of the primary, and not of a replica";
            case "OOM" -> "Free some memory, or raise maxmemory";
            case "NOREPLICAS" -> "Bring the replicas back, or lower min-replicas-to-write";
            case "MISCONF" -> "Let Redis save to its disk; its log says why it cannot";
            case "CLUSTERDOWN" -> "Give every slot a primary";
            case "MOVED", "ASK" -> allow("+cluster|slots +asking");
            case "LOADING", "BUSY", "TRYAGAIN" -> "Wait until Redis is ready, and check again";
            default -> {
                if (ABOUT_KEYS.matcher(refusal).find()) {
                    yield allow("~" + settings.prefix() + ":*");
                }
                yield refusal.matches("(?s).*(NOPERM|ACL|can't run).*")
                        ? allow("+" + command.replace(" with ", " +").toLowerCase(Locale.ROOT))
                        : "Use a server that has " + command + ", with no proxy or rename-command that hides it";
            }
        };
    }

    private void replicas() {
        int acks = settings.replicaAcks();
        Optional<Integer> replicas = field("connected_slaves").map(Integer::parseInt);
        if (acks > 0 && !areAcknowledging(acks)) {
            return;
        }
        if (field("role").equals(Optional.of("slave"))) {
            add(
                    WARN,
                    "replicas",
                    "This server is itself a replica, and its primary can overwrite its locks",
                    "Give the address of the primary");
        } else if (replicas.orElse(0) > acks && !primary.equals(Topology.UNNAMED)) {
            add(
                    WARN,
                    "replicas",
                    replicas.orElseThrow() + " connected, and cdilock.replica-acks is " + acks
                            + ", so a split network can give a lock two holders",
                    "Set cdilock.replica-acks=" + replicas.orElseThrow() + ", or fence the work that must not overlap");
        } else {
            replicas.ifPresent(
                    count -> add(OK, "replicas", count + " connected, and cdilock.replica-acks is " + acks, ""));
        }
    }

    private boolean areAcknowledging(int acks) {
        Outcome wait = probes.run(Command.WAIT, acks, Limits.of(settings).ackMillis());
        if (!(wait.reply() instanceof Long answered)) {
            String fix = fixFor("WAIT", wait.refusal()) + ", or set cdilock.replica-acks=0";
            add(FAIL, "replicas", "WAIT is refused (" + wait.refusal() + ")", fix);
            return false;
        }
        if (answered < acks) {
            String detail = answered + " answered, and cdilock.replica-acks is " + acks + ", so no lock is granted";
            add(FAIL, "replicas", detail, "Bring the replicas back, or lower cdilock.replica-acks");
        }
        return answered >= acks;
    }

    private void roundTrip() {
        long[] nanos = new long[ROUND_TRIPS];
        for (int i = 0; i < nanos.length; i++) {
            long start = System.nanoTime();
            probes.run(Command.PING);
            nanos[i] = System.nanoTime() - start;
        }
        Arrays.sort(nanos);
        double millis = nanos[nanos.length / 2] / 1e6;
        String detail = String.format(Locale.ROOT, "%.1f ms from here", millis);
        if (millis < DISTANT_MILLIS) {
            add(OK, "round trip", detail, "");
        } else {
            add(
                    WARN,
                    "round trip",
                    detail + ", and a locked call makes two",
                    "Run Redis near the application, or set cdilock.background-release=true");
        }
    }

    private Optional<String> field(String name) {
        return info.lines()
                .filter(line -> line.startsWith(name + ":"))
                .map(line -> line.substring(name.length() + 1))
                .findFirst();
    }

    private static String allow(String rules) {
        return "ACL SETUSER <user> " + rules;
    }

    private void add(Status status, String topic, String detail, String fix) {
        findings.add(
                new Finding(primary.equals(Topology.UNNAMED) ? "" : primary.toString(), topic, status, detail, fix));
    }
}
