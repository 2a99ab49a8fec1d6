package dev.cdilock.lab.history.check;

/**
 * What decides which promise a run is held to.
 *
 * @param strict whether the nodes have strict recovery, with one window
 * @param replicaAcks whether they wait for every replica
 * @param releasedNode whether one of them is of the last release, which knows of no recovery
 */
public record Promise(boolean strict, boolean replicaAcks, boolean releasedNode) {}
