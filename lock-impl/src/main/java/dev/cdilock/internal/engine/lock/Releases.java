package dev.cdilock.internal.engine.lock;

import dev.cdilock.internal.store.Answer;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Terms;
import java.util.ArrayList;
import java.util.List;

/** The releases of one name that the store has not confirmed yet. */
final class Releases {
    /** Replaced at the first release, so that a held lease does not pay for a list. */
    private List<Release> pending = List.of();

    /** Removes an id that the store may or may not have. */
    void start(String id, Terms terms, Cleanup cleanup, boolean unreceived, Change change) {
        start(id, terms, cleanup, unreceived, new Release.Expected(change.now(), change.now()), change);
    }

    Release start(
            String id, Terms terms, Cleanup cleanup, boolean unreceived, Release.Expected expected, Change change) {
        Release release = new Release(id, terms, cleanup, unreceived, expected, change.now());
        if (pending.isEmpty()) {
            pending = new ArrayList<>(1);
        }
        pending.add(release);
        send(release, change);
        return release;
    }

    private void send(Release release, Change change) {
        change.release(release, (answer, later) -> answered(release, answer, later));
    }

    private void answered(Release release, Answer answer, Change change) {
        if (!(answer instanceof Failure failure)) {
            // A new primary that still lets the grant be reclaimed has let nobody else in.
            release.answered(answer.saysHeld() || change.mayReclaim(release.confirmedAt), change);
        } else if (release.failed(failure, change)) {
            change.at(release.retryAt(change.now()), later -> send(release, later));
            return;
        }
        pending.remove(release);
    }

    /** When the oldest release began, or {@link Long#MAX_VALUE}. */
    long givingBackSince() {
        long since = Long.MAX_VALUE;
        for (int i = 0; i < pending.size(); i++) {
            since = Math.min(since, pending.get(i).receipt.since());
        }
        return since;
    }

    boolean isEmpty() {
        return pending.isEmpty();
    }
}
