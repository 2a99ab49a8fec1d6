package dev.cdilock.internal.config;

import static dev.cdilock.internal.config.SettingSource.asVariable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

/**
 * One deployment's overrides of {@code @Locked}, with the keys of MicroProfile Fault Tolerance: {@code
 * com.shop.Seats/book/Locked/maxWait}, {@code com.shop.Seats/Locked/maxWait} and {@code Locked/maxWait}. It remembers
 * which of them a method has used, so that it can name the others.
 */
public final class Overrides {
    private static final Pattern WITH_SLASHES = Pattern.compile("(?i)(.*/)?(Locked|Once)/[^/]*");

    /** A source lists a variable under its own name, or in lower case with dots. The groups are scope and member. */
    private static final Pattern AS_VARIABLE = Pattern.compile("((?:.*_)?LOCKED_)(.+)");

    private static final Set<String> OVERRIDABLE =
            Set.of("MAXWAIT", "LEASE", "MAXHOLD", "MINHOLD", "PERMITS", "REMEMBER");
    private static final Set<String> FIXED = Set.of(
            "ENABLED",
            "VALUE",
            "SKIPIFBUSY",
            "SKIPIFUNAVAILABLE",
            "INTERRUPTONLOSS",
            "SHARED",
            "TAKE",
            "FAIR",
            "GUARDSDATABASE",
            "FENCED");

    private final SettingSource source;
    private final boolean known;

    /** A copy, since SmallRye Config lists its keys only once. */
    private final List<String> keys;

    /** Like the next, spelled as environment variables. */
    private final Set<String> usedKeys = ConcurrentHashMap.newKeySet();

    private final Set<String> knownScopes = ConcurrentHashMap.newKeySet();

    /**
     * An override that is set.
     *
     * @param direct whether it names the very method or class that has the annotation, and so must apply or fail
     */
    record Line(String key, String value, boolean direct) {}

    /**
     * A locked method.
     *
     * @param classes the names of its bean class and of the classes that it has its code and annotation from, in that
     *     order
     * @param annotatedClass whether the annotation is the class's, and not the method's own
     */
    public record Target(List<String> classes, String method, boolean annotatedClass) {}

    public Overrides(SettingSource source) {
        this(source, true);
    }

    private Overrides(SettingSource source, boolean known) {
        this.source = source;
        this.known = known;
        keys = StreamSupport.stream(source.keys().spliterator(), false).toList();
    }

    /** For a check at build time: nothing is overridden, and what depends on a setting is left unchecked. */
    public static Overrides notKnownYet() {
        return new Overrides(new SettingSource(List.of(), key -> Optional.empty()), false);
    }

    /** Starts on one method's values. */
    public MethodValues of(Target target) {
        return new MethodValues(source, known, this, target);
    }

    /** Returns a warning for each key that looks like an override, and that no method has used. */
    public List<String> unmatched() {
        return unused(key -> true);
    }

    /** Returns those of {@link #unmatched} that name a locked class of this application, and misname the rest. */
    public List<String> mistaken() {
        return unused(this::isMistaken);
    }

    /** A key for {@code permits} passes over exclusive locks, so it may be right and yet unused. */
    private boolean isMistaken(String key) {
        Matcher variable = AS_VARIABLE.matcher(asVariable(key));
        if (!variable.matches()) {
            return false;
        }
        boolean scopeIsKnown = knownScopes.contains(variable.group(1));
        if (scopeIsKnown && variable.group(2).equals("PERMITS")) {
            return false;
        }
        return key.contains("/")
                ? scopeIsKnown || knownScopes.contains(asVariable(key.substring(0, key.indexOf('/')) + "/Locked/"))
                : scopeIsKnown && !variable.group(1).equals("LOCKED_");
    }

    private List<String> unused(Predicate<String> wanted) {
        Set<String> reported = new HashSet<>();
        return keys.stream()
                .filter(key -> looksLikeOverride(key) && !usedKeys.contains(asVariable(key)))
                .filter(key -> source.get(key).isPresent() && wanted.test(key))
                .sorted()
                .filter(key -> reported.add(asVariable(key)))
                .map(key -> key + " overrides nothing. Write <class>/<method>/Locked/<member>,"
                        + " <class>/Locked/<member> or Locked/<member>, with the full name of a class that has @Locked."
                        + " The members are maxWait, lease, maxHold, minHold, and permits where the annotation has"
                        + " more than one. @Once takes the same keys, with Locked in them, and remember.")
                .toList();
    }

    /** Returns the lines that are set for a member, the most specific first. */
    List<Line> find(Target target, String member) {
        List<Line> lines = new ArrayList<>();
        for (String type : target.classes()) {
            line(type + "/" + target.method() + "/Locked/", member, true).ifPresent(lines::add);
        }
        for (String type : target.classes()) {
            line(type + "/Locked/", member, target.annotatedClass()).ifPresent(lines::add);
        }
        line("Locked/", member, false).ifPresent(lines::add);
        return lines;
    }

    void markUsed(Line line) {
        usedKeys.add(asVariable(line.key()));
    }

    private Optional<Line> line(String scope, String member, boolean direct) {
        knownScopes.add(asVariable(scope));
        return source.get(scope + member).map(value -> new Line(scope + member, value, direct));
    }

    /** {@code ACCOUNT_LOCKED_ENABLED} is the application's own business, unless it has a locked class of that name. */
    private boolean looksLikeOverride(String key) {
        if (WITH_SLASHES.matcher(key).matches()) {
            return true;
        }
        Matcher variable = AS_VARIABLE.matcher(asVariable(key));
        if (!variable.matches()) {
            return false;
        }
        String member = variable.group(2).replace("_", "");
        return OVERRIDABLE.contains(member) || (FIXED.contains(member) && knownScopes.contains(variable.group(1)));
    }
}
