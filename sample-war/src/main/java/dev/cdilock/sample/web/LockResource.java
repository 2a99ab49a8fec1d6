package dev.cdilock.sample.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import dev.cdilock.LockInspector;
import dev.cdilock.LockInspector.Holder;
import dev.cdilock.LockInspector.LockInfo;
import dev.cdilock.LockInspector.Page;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Who holds which lock. It shows names and methods, so a real application would put it behind a login. */
@Path("locks")
@Produces(APPLICATION_JSON)
@ApplicationScoped
public class LockResource {
    @Inject
    LockInspector inspector;

    @GET
    public List<HeldLock> locks() {
        Map<String, HeldLock> byName = new TreeMap<>(); // A scan may show a lock twice.
        Optional<String> cursor = Optional.of("");
        while (cursor.isPresent()) {
            Page page = inspector.list(cursor.get(), 1000);
            page.locks().forEach(lock -> byName.put(lock.name(), HeldLock.of(lock)));
            cursor = page.next();
        }
        return List.copyOf(byName.values());
    }

    public record HeldLock(String name, List<LockHolder> holders, int waiters) {
        static HeldLock of(LockInfo lock) {
            return new HeldLock(
                    lock.name(), lock.holders().stream().map(LockHolder::of).toList(), lock.waiters());
        }
    }

    /** The token is a string because JavaScript would round it. */
    public record LockHolder(
            String node, String method, String mode, String token, long ageMillis, long remainingMillis) {
        static LockHolder of(Holder holder) {
            return new LockHolder(
                    holder.node(),
                    holder.method(),
                    holder.mode(),
                    Long.toString(holder.token()),
                    holder.age().toMillis(),
                    holder.remaining().toMillis());
        }
    }
}
