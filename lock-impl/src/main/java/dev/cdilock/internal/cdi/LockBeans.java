package dev.cdilock.internal.cdi;

import dev.cdilock.LockInspector;
import dev.cdilock.Locks;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.cdi.boot.Deployment;
import dev.cdilock.internal.cdi.boot.DeploymentSource;
import dev.cdilock.internal.engine.Engine;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;

/** Offers the node to the application as beans. */
@Dependent
public class LockBeans {
    private final Deployment deployment;

    @Inject
    public LockBeans(DeploymentSource source) {
        deployment = source.deployment();
    }

    @Produces
    @ApplicationScoped
    public Locks locks() {
        Engine engine = deployment.node().engine();
        return new BlockLocks(
                engine,
                deployment.transactionRule(),
                deployment.calls().once(),
                deployment::requireFence,
                deployment.platform()::beforeLocksBlock);
    }

    @Produces
    @ApplicationScoped
    public LockInspector inspector() {
        return new CheckedInspector(deployment.node().inspector(), deployment.platform()::beforeInspectorBlocks);
    }
}
