package dev.cdilock.internal.memory;

import dev.cdilock.LockInspector;
import dev.cdilock.internal.store.Names;
import dev.cdilock.internal.store.Tokens;
import java.util.List;
import java.util.Optional;

/** Reads a {@link MemoryServer} for people. A cursor names the last lock of the page before. */
record MemoryInspector(MemoryServer server) implements LockInspector {
    private static final String AFTER = "after:";

    @Override
    public Page list(String cursor, int pageSize) {
        if (!cursor.isEmpty() && !cursor.startsWith(AFTER)) {
            throw new IllegalArgumentException("The cursor must be empty, or the previous page's next()");
        }
        if (pageSize < 1 || pageSize > 1_000) {
            throw new IllegalArgumentException("pageSize must be from 1 to 1,000, not " + pageSize);
        }
        String last = cursor.isEmpty() ? "" : cursor.substring(AFTER.length());
        List<String> names = server.names().stream()
                .filter(name -> name.compareTo(last) > 0)
                .limit(pageSize)
                .toList();
        return new Page(
                names.stream().flatMap(name -> server.describe(name).stream()).toList(),
                names.size() < pageSize ? Optional.empty() : Optional.of(AFTER + names.get(pageSize - 1)));
    }

    @Override
    public Optional<LockInfo> find(String name) {
        return server.describe(Names.checked(name));
    }

    @Override
    public boolean forceRelease(String name, long expectedToken) {
        return server.revoke(Names.checked(name), Tokens.baseOf(expectedToken));
    }
}
