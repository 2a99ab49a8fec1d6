package dev.cdilock.bench;

import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The trials that are compared with each other, in one round and on one network. They take turns in short slices, since
 * a shared machine's speed can halve from one second to the next.
 */
record Heat(int round, Network network, Servers servers, List<Entry> entries) {
    record Entry(Subject subject, Workload workload) {}

    record Result(int round, Network network, Workload workload, Subject subject, Sample sample)
            implements Serializable {}

    List<Result> run(Function<Subject, RemoteContestant> contestants, Duration warmUp, Duration measure, Duration slice)
            throws IOException, ClassNotFoundException {
        for (Entry entry : entries) {
            contestants.apply(entry.subject()).tell(new Contestant.Start(entry.workload(), servers, warmUp));
        }
        long slices = Math.max(1, measure.dividedBy(slice));
        for (int i = 0; i < slices; i++) {
            for (Entry entry : entries) {
                contestants
                        .apply(entry.subject())
                        .tell(new Contestant.Measure(entry.workload(), measure.dividedBy(slices)));
            }
        }
        List<Result> results = new ArrayList<>();
        for (Entry entry : entries) {
            Object sample = contestants.apply(entry.subject()).tell(new Contestant.Finish(entry.workload()));
            results.add(new Result(round, network, entry.workload(), entry.subject(), (Sample) sample));
        }
        return results;
    }
}
