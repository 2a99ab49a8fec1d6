package dev.cdilock.internal.redis.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.support.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs the scripts on Lua 5.4, which Dragonfly has, against a stub of Redis. It needs {@code lua5.4} on the path. */
final class Lua54 {
    /** Like Dragonfly, it supplies {@code unpack}. Each run prints its reply and its keys' values on one line. */
    private static final String STUB = """
            unpack = table.unpack
            local values, millis
            local function call(command, key, value, ...)
              if command == 'TIME' then return {tostring(millis // 1000), tostring(millis % 1000 * 1000)} end
              local old = values[key] or false
              if command == 'GET' then return old end
              if command == 'DEL' then values[key] = nil return old and 1 or 0 end
              if command ~= 'SET' then return 1 end
              local options = table.concat({...}, ' ')
              assert(not options:find('PX') or options:find('PX %d+$'), options)
              if old and options:find('NX') then return false end
              values[key] = tostring(value)
              if options == 'GET' then return old end
              return {ok = 'OK'}
            end
            redis = {call = call, pcall = call, error_reply = error}
            local function spell(reply)
              if type(reply) ~= 'table' then return math.type(reply) and string.format('%d', reply) or reply end
              for i, part in ipairs(reply) do reply[i] = spell(part) end
              return '[' .. table.concat(reply, ', ') .. ']'
            end
            function run(script, now, keys, arguments, before)
              millis, KEYS, ARGV, values = now, keys, arguments, {}
              for i, key in ipairs(keys) do values[key] = before[i] ~= '' and before[i] or nil end
              local reply, after = spell(script()), {}
              for i, key in ipairs(keys) do after[i] = values[key] or '' end
              print(((reply .. ' ' .. spell(after)):gsub('\\n', '|')))
            end
            scripts = {}
            """;

    private Lua54() {}

    static void assertRepeats(List<ClockedScripts.Run> runs, Path folder) throws IOException {
        List<Script> scripts =
                runs.stream().map(ClockedScripts.Run::script).distinct().toList();
        StringBuilder program = new StringBuilder(STUB);
        scripts.forEach(script -> program.append(
                "scripts[%d] = function()%n%s%nend%n".formatted(scripts.indexOf(script), script.source())));
        runs.forEach(run -> program.append("run(scripts[%d], %d, %s, %s, %s)%n"
                .formatted(
                        scripts.indexOf(run.script()),
                        run.millis(),
                        table(run.keys()),
                        table(run.arguments()),
                        table(run.before()))));
        Path file = Files.writeString(folder.resolve("replay.lua"), program);

        List<String> printed =
                Program.outputOf(folder, "lua5.4", file.toString()).lines().toList();

        for (int i = 0; i < runs.size(); i++) {
            ClockedScripts.Run run = runs.get(i);
            assertThat(inAnyOrder(printed.get(i)))
                    .as("%s", run)
                    .isEqualTo(inAnyOrder((run.reply() + " " + run.after()).replace('\n', '|')));
        }
    }

    /** Tombstones and nodes' marks are written in the order of a Lua table, which no version promises. */
    private static String inAnyOrder(String line) {
        Pattern mark = Pattern.compile("\\|[tn] \\S+ \\d+");
        return mark.matcher(line).replaceAll("")
                + mark.matcher(line)
                        .results()
                        .map(found -> found.group())
                        .sorted()
                        .toList();
    }

    private static String table(List<String> texts) {
        return texts.stream()
                .map(text -> "'" + text.replace("\n", "\\n") + "'")
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
