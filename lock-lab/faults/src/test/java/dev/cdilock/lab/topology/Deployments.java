package dev.cdilock.lab.topology;

import dev.cdilock.lab.rig.Scene;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.Topology;
import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisSentinels;

/** Small deployments for a test that reconfigures its servers. */
final class Deployments {
    private Deployments() {}

    static Site start(Scene scene, Topology topology) {
        return switch (topology) {
            case STANDALONE -> Site.of(scene.server());
            case SENTINEL -> Site.of(scene.own(RedisSentinels.start(0)));
            case CLUSTER -> Site.of(scene.own(RedisCluster.start(2, 0, "--cluster-node-timeout", "15000")));
        };
    }
}
