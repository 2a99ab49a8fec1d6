package dev.cdilock.lab.rig;

/** How Redis is deployed. */
public enum Topology {
    STANDALONE,
    SENTINEL,
    CLUSTER
}
