package dev.cdilock.testkit;

import dev.cdilock.LockInspector;
import dev.cdilock.Locks;
import dev.cdilock.internal.memory.MemoryNode;
import org.junit.jupiter.api.extension.RegisterExtension;

class FaultsInMemoryTest extends FaultsContract {
    private final Locks locks = InMemoryLocks.create();

    @RegisterExtension
    final LockTestExtension faults = LockTestExtension.inMemory(locks);

    @Override
    LockTestExtension faults() {
        return faults;
    }

    @Override
    Locks locks() {
        return locks;
    }

    @Override
    LockInspector inspector() {
        return ((MemoryNode) locks).server().inspector();
    }
}
