package dev.cdilock.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Blanks out passwords in text from drivers and servers, which like to quote URLs. Thread-safe. */
final class Secrets {
    private static final Pattern PASSWORD = Pattern.compile(
            "^rediss?://[^:@]*:([^@]+)@|[?&]\\w*password=([^&]+)|;password=([^;]+)", Pattern.CASE_INSENSITIVE);

    private final List<String> passwords = new CopyOnWriteArrayList<>();

    void learnFrom(String url) {
        for (Matcher found = PASSWORD.matcher(url); found.find(); ) {
            for (int group = 1; group <= found.groupCount(); group++) {
                String password = found.group(group);
                if (password != null) {
                    passwords.add(password);
                    passwords.add(URLDecoder.decode(password.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8));
                }
            }
        }
    }

    String hide(String text) {
        String hidden = text;
        for (String password : passwords) {
            hidden = hidden.replace(password, "***");
        }
        return hidden;
    }
}
