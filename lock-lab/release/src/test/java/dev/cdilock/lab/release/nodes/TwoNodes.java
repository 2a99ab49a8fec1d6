package dev.cdilock.lab.release.nodes;

import dev.cdilock.lab.release.Release;
import dev.cdilock.lab.release.names.NameList;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.net.URI;
import java.util.List;

/** A node of the release and one of the current code, on one Redis that allows only the release's smallest ACL. */
final class TwoNodes implements AutoCloseable {
    static final String RELEASED = "released";
    static final String CURRENT = "current";

    private final ReleaseLoader loader = new ReleaseLoader(Release.allJar());
    private final RedisServer redis = RedisServer.start();
    private final URI url;
    private final Node released;
    private final Node current;

    TwoNodes() throws IOException, ReflectiveOperationException {
        String acl = NameList.ACL.pinned().stream()
                .filter(line -> line.startsWith("ACL SETUSER cdilock on >secret "))
                .findAny()
                .orElseThrow();
        redis.command(acl.split(" ", -1));
        url = URI.create("redis://cdilock:secret@127.0.0.1:" + redis.port());
        released = start(RELEASED, url, false);
        current = start(CURRENT, url, false);
    }

    Node named(String nodeName) {
        return nodeName.equals(RELEASED) ? released : current;
    }

    /** Starts another node of that release, which the caller closes. */
    Node startWithBackgroundRelease(String release) throws ReflectiveOperationException {
        return start(release, url, true);
    }

    /** Starts another node of that release on another Redis. The caller closes both. */
    Node startOn(RedisServer other, String release) throws ReflectiveOperationException {
        return start(release, other.uri(), false);
    }

    Node startOn(URI other, String release) throws ReflectiveOperationException {
        return start(release, other, false);
    }

    /** Counts the holders' lines in the lock's value. An inspector shows the callers that they stand for. */
    long holderLines(String name) {
        String key = String.valueOf(((List<?>) redis.command("KEYS", "*:lock:" + name)).get(0));
        return String.valueOf(redis.command("GET", key))
                .lines()
                .filter(line -> line.startsWith("h "))
                .count();
    }

    /** Leaves out Jedis's announcement of its version, which it goes on without. */
    List<String> deniedCommands() {
        return ((List<?>) redis.command("ACL", "LOG", "128"))
                .stream()
                        .map(Object::toString)
                        .filter(entry -> !entry.matches("(?s).* object, client(\\|setinfo)?,.*"))
                        .toList();
    }

    private Node start(String release, URI at, boolean backgroundRelease) throws ReflectiveOperationException {
        return release.equals(RELEASED)
                ? loader.startNode(at, release, backgroundRelease)
                : new LibraryNode(at, release, backgroundRelease);
    }

    @Override
    public void close() throws IOException {
        try (loader;
                redis;
                released;
                current) {
            // Closes all four, the nodes first.
        }
    }
}
