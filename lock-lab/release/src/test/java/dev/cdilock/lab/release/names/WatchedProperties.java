package dev.cdilock.lab.release.names;

import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** System properties that remember which keys were looked up. */
final class WatchedProperties extends Properties {
    private static final long serialVersionUID = 1;

    private final transient Set<String> askedFor = ConcurrentHashMap.newKeySet();

    static WatchedProperties install() {
        WatchedProperties watched = new WatchedProperties();
        watched.putAll(System.getProperties());
        System.setProperties(watched);
        return watched;
    }

    @Override
    public String getProperty(String key) {
        askedFor.add(key);
        return super.getProperty(key);
    }

    List<String> keysAskedFor(String prefix) {
        return askedFor.stream().filter(key -> key.startsWith(prefix)).toList();
    }
}
