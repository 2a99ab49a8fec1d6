package dev.cdilock.internal.simulation;

import dev.cdilock.LockListener;
import dev.cdilock.LockSettings;
import dev.cdilock.LockUse;
import dev.cdilock.internal.engine.Engine;
import dev.cdilock.internal.memory.MemoryRedis;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** A real engine on a simulated scheduler and store. */
final class SimulatedNode implements LockListener {
    final String name;
    final SimulatedScheduler scheduler;
    final SimulatedStore store;
    final Engine engine;
    private boolean shutDown;
    private boolean listenerMayMissEvents;
    private int unfinishedUses;

    SimulatedNode(String name, World world, MemoryRedis redis, SimulatedPrimary primary, Predicate<Fault> strikes) {
        this.name = name;
        scheduler = new SimulatedScheduler(world);
        store = new SimulatedStore(name, world, redis, scheduler, primary, strikes);
        LockSettings settings = LockSettings.defaults().withBackgroundRelease(world.chance(30));
        engine = new Engine(store, scheduler, settings, world.chance(50) ? List.of(this) : List.of());
        store.start(engine.locks());
    }

    void shutDown() {
        shutDown = true;
        engine.close();
    }

    /** An error may cut short the news to a listener too. */
    void injectErrorsFor(long nanos) {
        listenerMayMissEvents = true;
        scheduler.injectErrorsFor(nanos);
    }

    boolean isShutDown() {
        return shutDown;
    }

    /** Tells whether the node keeps nothing, and its listener has heard the end of every call. */
    boolean isIdle() {
        return shutDown
                || (engine.census().equals(new Engine.Census(0, 0, 0))
                        && store.unanswered() == 0
                        && (unfinishedUses == 0 || listenerMayMissEvents));
    }

    @Override
    public void waiting(LockUse use) {
        unfinishedUses++;
    }

    @Override
    public void refused(LockUse use, Duration waited, RuntimeException reason) {
        unfinishedUses--;
    }

    @Override
    public void released(LockUse use, Duration held) {
        unfinishedUses--;
    }

    @Override
    public String toString() {
        return "%s %s, %d calls unanswered, %d uses unfinished"
                .formatted(name, engine.census(), store.unanswered(), unfinishedUses);
    }
}
