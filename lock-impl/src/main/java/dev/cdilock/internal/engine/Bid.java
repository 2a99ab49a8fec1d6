package dev.cdilock.internal.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Refusal;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.internal.time.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * One id's requests for a grant, from the first until it wins or is withdrawn. Guarded by the line's monitor.
 *
 * <p>At most one request is in flight. A grant counts from when its request was sent, since the store cannot have made
 * it earlier. An offer counts only if it echoes the latest request: had the store seen a later one first, the offer
 * would carry that number, and had it not, the later one's answer brings the grant.
 *
 * <p>A withdrawn bid cleans up only after its request in flight is answered, so that the two cannot cross. A request
 * that failed on the way may still arrive at any time, so from then on the id ends with a tombstone.
 */
final class Bid implements Store.AcquireAnswer {
    static final String UNKNOWN_HOLDER = "another caller";

    /** Well inside the offer's window, so that a waiter whose push is lost still claims its offer. */
    private static final long RECHECK = MILLISECONDS.toNanos(500);

    private static final long POLL = MILLISECONDS.toNanos(50);

    /** After a longer wait one more round trip costs little, and brings the whole lease and not the offer's window. */
    private static final long FRESH = MILLISECONDS.toNanos(100);

    final Contender contender;
    final String id;
    final Terms terms;
    private final Line line;
    private final Engine engine;

    private int asks;
    private long sentAt;
    private long holderExpiresAt;
    private int failures;
    private boolean inFlight;
    private boolean askAgain;
    private boolean placed;
    private boolean leftTrace;
    private boolean doubtful;
    private volatile State state = State.STANDING;
    private String holder = UNKNOWN_HOLDER;
    private @Nullable Failure failure;
    private Scheduler.@Nullable Timer timer;

    private enum State {
        STANDING,
        WON,
        WITHDRAWN
    }

    Bid(Contender contender, Terms terms) {
        this.contender = contender;
        this.terms = terms;
        line = contender.line;
        engine = line.engine;
        id = engine.store.newId();
    }

    void start() {
        line.add(this);
        ask();
    }

    private void ask() {
        cancelTimer();
        inFlight = true;
        askAgain = false;
        sentAt = engine.scheduler.now();
        if (asks > 0 || contender.anyWaitsPast(sentAt)) {
            asks++;
        }
        Label label = new Label(contender.first().options.method(), 0, contender.size() - 1);
        line.queued(engine.store.acquire(line.name, id, asks, terms, label, this));
    }

    void askSoon() {
        if (inFlight) {
            askAgain = true;
        } else {
            ask();
        }
    }

    void retakePlace() {
        if (placed && !inFlight) {
            placed = false;
            ask();
        }
    }

    @Override
    public boolean isWanted() {
        return state == State.STANDING;
    }

    @Override
    public void granted(long tokenBase) {
        line.update(() -> {
            leftTrace = true;
            if (!landed()) {
                return;
            }
            long now = engine.scheduler.now();
            long lease = MILLISECONDS.toNanos(terms.leaseMillis());
            long countedFrom = sentAt;
            if (now - countedFrom < lease * 2 / 3) {
                win(tokenBase, Grant.validUntil(countedFrom, lease), countedFrom + lease / 3, now);
            } else {
                failure = new Failure("Redis answered too late for a lease this short", null, true, false);
                ask();
            }
        });
    }

    void offered(int ask, long tokenBase) {
        long now = engine.scheduler.now();
        long window = MILLISECONDS.toNanos(Math.min(terms.leaseMillis(), Store.OFFER_MILLIS));
        boolean fresh = ask == asks && now - sentAt < Math.min(FRESH, window / 2);
        // An offer records no minHold: only a request that the store answers does.
        if (fresh && terms.minHoldMillis() == 0 && engine.store.offersGrant()) {
            win(tokenBase, Grant.validUntil(sentAt, window), now + Grant.CLAIM_DELAY, now);
        } else {
            askSoon();
        }
    }

    private void win(long tokenBase, long validUntil, long renewAt, long now) {
        state = State.WON;
        cancelTimer();
        line.remove(this);
        // A request that is still in flight here has run, as its offer shows, and the store never repeats one.
        Grant grant = new Grant(contender, id, terms, tokenBase, doubtful, now);
        grant.start(validUntil, renewAt);
        contender.won(grant, now);
    }

    @Override
    public void refused(Refusal refusal) {
        line.update(() -> {
            leftTrace |= asks > 0;
            if (!landed()) {
                return;
            }
            long now = engine.scheduler.now();
            failures = 0;
            failure = null;
            holder = refusal.holder();
            holderExpiresAt = now + MILLISECONDS.toNanos(refusal.expiresInMillis() + 1);
            if (placed && refusal.newPlace()) {
                line.retakePlaces(this);
            }
            placed = asks > 0;
            if (!refusal.offeredId().isEmpty()) {
                line.askAgain(refusal.offeredId());
            }
            // Without a place, the answer says nothing to a waiter that came after the request had left.
            contender.refuseOverdue(placed ? now : sentAt, holder);
            if (state == State.STANDING && (askAgain || !placed)) {
                ask();
            } else {
                planRecheck();
            }
        });
    }

    @Override
    public void failed(Failure failed) {
        line.update(() -> {
            doubtful |= failed.mayHaveRun();
            if (!landed()) {
                return;
            }
            failure = failed;
            if (failed.lasting()) {
                contender.refuseAll(() -> contender.unavailable(failed));
            } else {
                askAt(engine.scheduler.now() + Backoff.after(++failures, Backoff.URGENT));
            }
        });
    }

    /** Notes that the request in flight is answered, and tells whether the answer still matters. */
    private boolean landed() {
        inFlight = false;
        if (state == State.WITHDRAWN) {
            cleanUp();
            engine.releasing.decrementAndGet();
        }
        return state == State.STANDING;
    }

    void planRecheck() {
        if (state == State.STANDING && isWaitingItsTurn() && line.isFirst(this)) {
            askAt(Math.min(holderExpiresAt, sentAt + (engine.store.pushesArrive() ? RECHECK : POLL)));
        }
    }

    private void askAt(long instant) {
        cancelTimer();
        timer = engine.scheduler.at(
                instant,
                () -> line.update(() -> {
                    if (state == State.STANDING && !inFlight) {
                        ask();
                    }
                }));
    }

    void withdraw() {
        state = State.WITHDRAWN;
        cancelTimer();
        line.remove(this);
        if (inFlight) {
            engine.releasing.incrementAndGet();
        } else {
            cleanUp();
        }
    }

    private void cleanUp() {
        if (leftTrace || doubtful) {
            line.queued(new Release(engine, line.name, id, terms, doubtful, true, 0).queue());
        }
    }

    private void cancelTimer() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }

    /** Tells whether the store's last word was that someone else holds the lock. */
    boolean isWaitingItsTurn() {
        return placed && !inFlight && failure == null;
    }

    /** Like {@link #isWaitingItsTurn}, but asks again if that word is old, as it may be for a bid that is not first. */
    boolean confirmsAHolder(long now) {
        if (isWaitingItsTurn() && now - sentAt > 2 * RECHECK) {
            ask();
        }
        return isWaitingItsTurn();
    }

    /** Tells whether the store is failing this bid, or has been silent for too long. */
    boolean isInOutage() {
        return failure != null || (inFlight && engine.scheduler.now() - sentAt > engine.patience);
    }

    String holder() {
        return holder;
    }

    @Nullable
    Failure failure() {
        return failure;
    }
}
