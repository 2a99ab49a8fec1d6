package dev.cdilock.lab.containers.harness;

import dev.cdilock.lab.support.ClassPath;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How an application's data source reaches a {@link Database}. See {@link Archive#dataSource}. */
public record Source(Product product, String url, String user, String password, Enlistment enlistment, int poolSize) {
    private static final Pattern LOGIN = Pattern.compile("(.*)\\?user=(.*)&password=([^&]*)(?:&(.*))?");

    /** How its connections take part in a transaction. H2 and MariaDB have one class for the first two. */
    public enum Enlistment {
        LOCAL,
        XA,
        NONE
    }

    /** Takes the user and the password out of a URL, since servers want them apart. */
    static Source of(Product product, String url) {
        Matcher parts = LOGIN.matcher(url);
        if (!parts.matches()) {
            throw new IllegalArgumentException("The URL of " + product + " has no ?user=...&password=...");
        }
        String rest = parts.group(4) == null ? "" : "?" + parts.group(4);
        return new Source(product, parts.group(1) + rest, parts.group(2), parts.group(3), Enlistment.LOCAL, 20);
    }

    public Source with(Enlistment other) {
        return new Source(product, url, user, password, other, poolSize);
    }

    public Source withPoolSize(int other) {
        return new Source(product, url, user, password, enlistment, other);
    }

    /** For another user, who has the same password. */
    public Source withUser(String other) {
        return new Source(product, url, other, password, enlistment, poolSize);
    }

    /** For another database of the same server. */
    Source withDatabase(String name) {
        return new Source(product, url.replaceFirst("(:\\d+/)\\w+", "$1" + name), user, password, enlistment, poolSize);
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(url, user, password);
    }

    Path driverJar() {
        return ClassPath.locationOf(product.plainClass);
    }

    String forWebXml(String name) {
        return """
                <data-source>
                  <name>java:app/%s</name>
                  <class-name>%s</class-name>
                  <url>%s</url>
                  <user>%s</user>
                  <password>%s</password>
                  <transactional>%b</transactional>
                  <max-pool-size>%d</max-pool-size>
                  <min-pool-size>0</min-pool-size>
                </data-source>
                """.formatted(
                        name,
                        (enlistment == Enlistment.XA ? product.xaClass : product.plainClass).getName(),
                        url.replace("&", "&amp;"),
                        user,
                        password,
                        enlistment != Enlistment.NONE,
                        poolSize);
    }

    /** Returns what Quarkus fixes when it builds. Each setting starts with the prefix. */
    String[] forQuarkusBuild(String prefix) {
        String transactions = switch (enlistment) {
            case LOCAL -> "enabled";
            case XA -> "xa";
            case NONE -> "disabled";
        };
        return new String[] {prefix + "db-kind=" + product.kind, prefix + "jdbc.transactions=" + transactions};
    }

    String[] forQuarkusStart(String prefix) {
        return new String[] {
            prefix + "jdbc.url=" + url,
            prefix + "jdbc.max-size=" + poolSize,
            prefix + "username=" + user,
            prefix + "password=" + password
        };
    }
}
