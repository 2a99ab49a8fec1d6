package dev.cdilock.internal.redis.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a Redis URL. {@code java.net.URI} cannot take it apart: it knows neither a list of hosts nor an
 * underscore in one. No message repeats any of the URL, since a typing error can put the password anywhere.
 *
 * @param hosts separated by commas
 * @param login {@code user:password}, or one of them
 * @param master the name under which Sentinels know the primary
 */
record RedisUrl(
        boolean tls,
        boolean sentinel,
        @Nullable String login,
        String hosts,
        int database,
        @Nullable String master,
        @Nullable String clientName,
        boolean resp3) {
    static final String NAME = "The Redis URL (cdilock.redis.url)";

    private static final String ENCODE = "percent-encode any @ : / ? # % and space in the password";
    private static final Pattern SHAPE = Pattern.compile(
            "(?i)(?:redis|valkey)(?<tls>s|\\+ssl|\\+tls)?(?<sentinel>-sentinel)?"
                    + "://(?:(?<login>[^/?#]*)@)?(?<rest>(?<hosts>[^/?#]*)(?<path>[^?#]*)(?:\\?(?<query>[^#]*))?(?:#(?<master>.*))?)");

    /** The last four are Lettuce's, and change nothing here. */
    private static final Set<String> PARAMETERS = Set.of(
            "database",
            "db",
            "sentinelmasterid",
            "clientname",
            "protocol",
            "verifypeer",
            "timeout",
            "libraryname",
            "libraryversion");

    static RedisUrl parse(String text) {
        Matcher url = SHAPE.matcher(text.strip());
        require(
                url.matches(),
                "must be one line that starts with redis://, rediss://, redis-sentinel:// or rediss-sentinel://");
        String login = url.group("login");
        require(!url.group("rest").contains("@"), "has an @ after its host; " + ENCODE);
        require(login == null || login.matches("\\S*"), "has a space before its host; " + ENCODE);
        require(!url.group("hosts").contains("://") && !url.group("path").startsWith("//"), "may have only one ://");
        require(url.group("path").matches("/?|/\\d+"), "may have only a database number as its path");
        Map<String, String> query = parameters(url.group("query"));
        String protocol = query.getOrDefault("protocol", "2");
        require(protocol.matches("(?i)(resp)?[23]"), "may have only 2 or 3 as its protocol");
        require(
                query.getOrDefault("verifypeer", "FULL").equalsIgnoreCase("FULL"),
                "may have only FULL as its verifyPeer; for a private CA, set cdilock.redis.ca-file");
        String database = theOne(
                "database",
                theOne("database", url.group("path").replace("/", ""), query.get("db")),
                query.get("database"));
        require(database == null || database.matches("\\d{1,9}"), "has a database that is not a number");
        String master = url.group("master");
        return new RedisUrl(
                url.group("tls") != null,
                url.group("sentinel") != null,
                login == null ? null : decoded(login),
                url.group("hosts"),
                database == null ? 0 : Integer.parseInt(database),
                theOne("master", master == null ? null : decoded(master), query.get("sentinelmasterid")),
                query.get("clientname"),
                protocol.endsWith("3"));
    }

    /** Stands for a list of hosts that was given without a URL. */
    static RedisUrl ofHosts(String hosts) {
        return new RedisUrl(false, false, null, hosts, 0, null, null, false);
    }

    private static Map<String, String> parameters(@Nullable String query) {
        Map<String, String> found = new HashMap<>();
        for (String pair : query == null || query.isEmpty() ? new String[0] : query.split("[&;]")) {
            String[] parts = pair.split("=", 2);
            String name = parts[0].toLowerCase(Locale.ROOT);
            require(
                    parts.length == 2 && PARAMETERS.contains(name),
                    "may have only the parameters database, sentinelMasterId, clientName, protocol, verifyPeer and timeout");
            require(found.put(name, decoded(parts[1])) == null, "has the parameter " + name + " twice");
        }
        return found;
    }

    private static @Nullable String theOne(String what, @Nullable String first, @Nullable String second) {
        if (first == null || first.isEmpty()) {
            return second == null || second.isEmpty() ? null : second;
        }
        require(second == null || second.equals(first), "names more than one " + what);
        return first;
    }

    /** Outside a form, a plus sign is itself. */
    private static String decoded(String text) {
        require(text.matches("([^%]|%\\p{XDigit}{2})*+"), "has a % that starts no code; " + ENCODE);
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(NAME + " " + otherwise);
        }
    }

    @Override
    public String toString() {
        return NAME;
    }
}
