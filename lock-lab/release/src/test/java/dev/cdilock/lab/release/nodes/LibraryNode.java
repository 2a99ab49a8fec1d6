package dev.cdilock.lab.release.nodes;

import dev.cdilock.HeldLease;
import dev.cdilock.LockInspector.LockInfo;
import dev.cdilock.LockInspector.Page;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.redis.RedisLocks;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/** A node on the public API of whichever release its class loader has. */
public final class LibraryNode implements Node {
    private static final Duration MAX_WAIT = Duration.ofMinutes(1);

    private final RedisLocks locks;

    public LibraryNode(URI redis, String nodeName, boolean backgroundRelease) {
        LockSettings settings = LockSettings.defaults()
                .withNodeName(nodeName)
                .withMaxWait(MAX_WAIT)
                .withGrace(Duration.ofSeconds(10))
                .withBackgroundRelease(backgroundRelease);
        locks = RedisLocks.builder(redis).settings(settings).build();
    }

    @Override
    public CompletableFuture<Held> ask(Request request) {
        return build(request).acquireAsync().toCompletableFuture().thenApply(lease -> new Open(lease, request.name()));
    }

    /** On a thread of its own, since a thread that holds the name would re-enter it. */
    @Override
    public Optional<Held> tryNow(Request request) {
        return CompletableFuture.supplyAsync(build(request)::tryAcquire, call -> new Thread(call).start())
                .join()
                .map(lease -> new Open(lease, request.name()));
    }

    @Override
    public String fillOnce(String name, Supplier<Optional<String>> lookup, Supplier<String> loadAndStore) {
        return locks.named(name).fillOnce(lookup, lease -> loadAndStore.get());
    }

    @Override
    public AutoCloseable lead(String name, Runnable termBegins) {
        return locks.named(name).lead(lease -> {
            termBegins.run();
            new CountDownLatch(1).await();
        });
    }

    @Override
    public List<Holder> holders(String name) {
        return locks.inspector().find(name).stream()
                .flatMap(lock -> lock.holders().stream())
                .map(holder -> new Holder(holder.node(), holder.method(), holder.mode(), holder.token()))
                .toList();
    }

    @Override
    public int waiters(String name) {
        return locks.inspector().find(name).map(LockInfo::waiters).orElse(0);
    }

    @Override
    public List<String> listedNames() {
        List<String> names = new ArrayList<>();
        for (Optional<String> cursor = Optional.of(""); cursor.isPresent(); ) {
            Page page = locks.inspector().list(cursor.get(), 1_000);
            page.locks().forEach(lock -> names.add(lock.name()));
            cursor = page.next();
        }
        return names;
    }

    @Override
    public boolean forceRelease(String name, long token) {
        return locks.inspector().forceRelease(name, token);
    }

    @Override
    public void close() {
        locks.close();
    }

    private LockRequest build(Request request) {
        LockRequest plain = locks.named(request.name());
        LockRequest inMode = switch (request.mode()) {
            case EXCLUSIVE -> plain;
            case FAIR -> plain.fair();
            case SHARED -> plain.shared();
            case PERMITS -> plain.permits(request.permits());
            case SEVERAL_NAMES -> locks.named(request.name(), request.name() + " and another");
        };
        LockRequest leased = (request.take() == 1 ? inMode : inMode.take(request.take())).lease(request.lease());
        return request.minHold().isZero() ? leased : leased.minHold(request.minHold());
    }

    private record Open(HeldLease lease, String name) implements Held {
        @Override
        public long token() {
            return lease.fencingToken(name);
        }

        @Override
        public boolean isValid() {
            return lease.isValid();
        }

        @Override
        public void downgrade() {
            lease.downgrade();
        }

        @Override
        public void release() {
            lease.close();
        }
    }
}
