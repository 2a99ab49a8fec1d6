package dev.cdilock.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;

/** Names cdi-lock's scripts by their digests. It reflects, so that the library need not publish them. */
final class ScriptNames {
    private final Map<String, String> byDigest = new HashMap<>();

    ScriptNames() {
        try {
            Class<?> script = Class.forName("dev.cdilock.internal.redis.script.Script");
            Method source = script.getDeclaredMethod("source");
            source.setAccessible(true);
            for (Field constant : script.getDeclaredFields()) {
                if (constant.getType() == script) {
                    constant.setAccessible(true);
                    byte[] text =
                            String.valueOf(source.invoke(constant.get(null))).getBytes(UTF_8);
                    byDigest.put(
                            HexFormat.of()
                                    .formatHex(
                                            MessageDigest.getInstance("SHA-1").digest(text)),
                            constant.getName().toLowerCase(Locale.ROOT));
                }
            }
        } catch (ReflectiveOperationException | NoSuchAlgorithmException e) {
            throw new IllegalStateException(
                    "Cannot read the library's scripts: bring ScriptNames in line with Script", e);
        }
    }

    /** @param digestOrSource the first argument of an EVALSHA or an EVAL */
    String of(String digestOrSource) {
        return byDigest.getOrDefault(digestOrSource, "sent as source");
    }
}
