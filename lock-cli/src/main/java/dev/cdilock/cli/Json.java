package dev.cdilock.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.cdilock.LockInspector.Holder;
import dev.cdilock.LockInspector.LockInfo;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/**
 * Results as programs read them: one line of ASCII, so that it is the same in every locale. A token is a string, since
 * many readers keep only 53 bits of a number.
 */
final class Json {
    private Json() {}

    /** Prints a lock at a time, to need little memory for many. */
    static void printLocks(List<LockInfo> locks, Terminal terminal) {
        terminal.print("[");
        String separator = "";
        for (LockInfo lock : locks) {
            terminal.print(separator + lock(lock));
            separator = ",";
        }
        terminal.println("]");
    }

    static String lock(LockInfo lock) {
        JsonArray holders = new JsonArray();
        Grant.of(lock).forEach(grant -> holders.add(holder(grant)));
        JsonObject json = new JsonObject();
        json.addProperty("name", lock.name());
        json.addProperty("waiters", lock.waiters());
        json.addProperty("longestWaitMillis", lock.longestWait().toMillis());
        json.add("holders", holders);
        return ascii(json);
    }

    private static JsonObject holder(Grant grant) {
        Holder holder = grant.holder();
        JsonObject json = new JsonObject();
        json.addProperty("token", Long.toString(holder.token()));
        json.addProperty("mode", holder.mode());
        json.addProperty("count", grant.count());
        json.addProperty("ageMillis", holder.age().toMillis());
        json.addProperty("remainingMillis", holder.remaining().toMillis());
        json.addProperty("node", holder.node());
        json.addProperty("thread", holder.thread());
        json.addProperty("method", holder.method());
        return json;
    }

    static String release(boolean isReleased) {
        JsonObject json = new JsonObject();
        json.addProperty("released", isReleased);
        return ascii(json);
    }

    static String check(boolean isFit, List<Finding> findings) {
        JsonArray all = new JsonArray();
        for (Finding finding : findings) {
            JsonObject json = new JsonObject();
            json.addProperty("server", finding.server());
            json.addProperty("topic", finding.topic());
            json.addProperty("status", finding.status().name().toLowerCase(Locale.ROOT));
            json.addProperty("detail", finding.detail());
            json.addProperty("fix", finding.fix());
            all.add(json);
        }
        JsonObject json = new JsonObject();
        json.addProperty("fit", isFit);
        json.add("findings", all);
        return ascii(json);
    }

    /** Gson escapes only what JSON requires. */
    private static String ascii(JsonElement json) {
        String text = json.toString();
        StringBuilder ascii = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter <= '~') {
                ascii.append(letter);
            } else {
                ascii.append("\\u").append(HexFormat.of().toHexDigits(letter));
            }
        }
        return ascii.toString();
    }
}
