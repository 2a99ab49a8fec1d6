package dev.cdilock.internal.monitor;

import dev.cdilock.LockSettings;
import dev.cdilock.Locks;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.node.Node;
import jakarta.enterprise.inject.Any;
import java.net.URI;
import java.util.UUID;
import org.jboss.weld.environment.se.Weld;
import org.jboss.weld.environment.se.WeldContainer;

/** A container with the adapters and the given beans, and a node that they watch. */
final class WatchedNode implements AutoCloseable {
    final WeldContainer container;
    final Monitoring monitoring;
    final Node node;
    final Locks locks;

    WatchedNode(URI redis, Class<?>... beans) {
        this(redis, LockSettings.defaults(), beans);
    }

    WatchedNode(URI redis, LockSettings settings, Class<?>... beans) {
        container = new Weld(UUID.randomUUID().toString())
                .disableDiscovery()
                .addBeanClasses(Monitoring.beanClasses().toArray(Class<?>[]::new))
                .addBeanClasses(beans)
                .initialize();
        monitoring = new Monitoring(
                container.getBeanManager(),
                container.getBeanManager().getBeans(Adapter.class, Any.Literal.INSTANCE),
                settings);
        node = Node.start(() -> redis, settings, monitoring.listeners());
        monitoring.start(node);
        locks = BlockLocks.outsideCdi(node.engine());
    }

    <T> T bean(Class<T> type) {
        return container.select(type).get();
    }

    /** Takes an exclusive lock from its holder, as an operator would. */
    void forceRelease(String name) {
        long token = node.inspector().find(name).orElseThrow().holders().get(0).token();
        if (!node.inspector().forceRelease(name, token)) {
            throw new AssertionError(name + " was not released");
        }
    }

    @Override
    public void close() {
        node.close();
        monitoring.close();
        container.close();
    }
}
