package dev.cdilock.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Every heat once, with a fresh JVM for each subject. Loopback comes first: with the delay there are too few cycles to
 * set the compiler going.
 *
 * @param networks where to connect for each network that is measured
 */
record Round(int number, Plan plan, int redisPort, Map<Network, Servers> networks, Fork fork) {
    List<Heat.Result> run() throws Exception {
        List<Heat> heats = heats();
        Map<Subject, RemoteContestant> contestants = new EnumMap<>(Subject.class);
        for (Heat heat : heats) {
            for (Heat.Entry entry : heat.entries()) {
                if (!contestants.containsKey(entry.subject())) {
                    contestants.put(entry.subject(), new RemoteContestant(entry.subject(), redisPort, fork));
                }
            }
        }
        List<Heat.Result> results = new ArrayList<>();
        for (Heat heat : heats) {
            System.err.printf(
                    "Round %d of %d: %s, %s%n",
                    number, plan.rounds(), heat.entries().get(0).workload().title, heat.network().title);
            boolean isWarm = heat.network() == Network.DELAYED && networks.containsKey(Network.LOOPBACK);
            Duration warmUp = plan.warmUp().dividedBy(isWarm ? 2 : 1);
            if (heat.entries().get(0).workload().needsADatabase()) {
                // The driver is cold, and at so few cycles a second the compiler can rest for a spell before it is
                // done.
                warmUp = warmUp.multipliedBy(4);
            }
            results.addAll(heat.run(
                    subject -> Objects.requireNonNull(contestants.get(subject)), warmUp, plan.measure(), plan.slice()));
        }
        for (RemoteContestant contestant : contestants.values()) {
            contestant.dismiss();
        }
        return results;
    }

    private List<Heat> heats() {
        List<Subject> order = new ArrayList<>(plan.subjects());
        Collections.rotate(order, number - 1);
        List<Heat> heats = new ArrayList<>();
        new EnumMap<>(networks).forEach((network, servers) -> {
            Map<Workload, List<Heat.Entry>> entries = new EnumMap<>(Workload.class);
            for (Workload workload : plan.workloads()) {
                // Several names are compared with one.
                Workload heat = workload.extendsSolo() ? Workload.SOLO : workload;
                order.stream()
                        .filter(subject -> plan.lineup().includes(subject, workload, network))
                        .forEach(subject -> entries.computeIfAbsent(heat, none -> new ArrayList<>())
                                .add(new Heat.Entry(subject, workload)));
            }
            entries.values().forEach(together -> heats.add(new Heat(number, network, servers, together)));
        });
        return heats;
    }
}
