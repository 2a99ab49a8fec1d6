package dev.cdilock.testkit;

import dev.cdilock.internal.node.Backend;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.Extension;

/** Has a container's node keep its locks in memory, whatever Redis its beans and settings name. */
class StoreInMemory implements Extension {
    private final MemoryStandIn memory;

    StoreInMemory(MemoryStandIn memory) {
        this.memory = memory;
    }

    void add(@Observes AfterBeanDiscovery event) {
        event.addBean().types(Backend.Source.class, Object.class).createWith(context -> memory.server());
    }
}
