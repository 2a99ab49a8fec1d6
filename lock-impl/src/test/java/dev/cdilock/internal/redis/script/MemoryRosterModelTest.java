package dev.cdilock.internal.redis.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.internal.simulation.MemoryRoster;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** As {@link MemoryRedisModelTest}, for the record and the roster. */
class MemoryRosterModelTest {
    private static final RedisServer SERVER = RedisServer.start();
    private static final List<String> NODES = List.of("A", "B", "C", "D");
    private static final List<String> STATES = List.of("here", "here", "reclaimed", "reclaimed", "reclaimed", "left");

    private ClockedScripts scripts;

    @AfterAll
    static void stop() {
        SERVER.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void anyCallsInAnyOrderGetTheSameReplies(int seed) {
        Random random = new Random(seed);
        try (ClockedScripts opened = new ClockedScripts(SERVER)) {
            scripts = opened;
            MemoryRoster model = new MemoryRoster(() -> scripts.millis() * 1_000);
            String identity = "run0";
            List<String> last = List.of("none 0 0", "", "", "");
            for (int step = 0; step < 1_500; step++) {
                int dice = random.nextInt(100);
                String node = NODES.get(random.nextInt(NODES.size()));
                identity = dice < 2 ? "run" + step : identity;
                if (dice == 2) {
                    scripts.redis.del(ClockedScripts.RECORD, ClockedScripts.ROSTER);
                    model.prepareLoss(true).run();
                } else if (dice < 20) {
                    String known = String.join(" ", NODES.subList(random.nextInt(NODES.size() + 1), NODES.size()));
                    List<String> arguments = List.of(dice < 18 ? identity : "?", "2000", node, "1500", known);
                    last = words(scripts.onRoster(Script.GREET, arguments));
                    assertThat(words(model.greet(arguments)))
                            .as("step %d", step)
                            .isEqualTo(last);
                } else if (dice < 70) {
                    String mark = last.get(0).substring(0, last.get(0).lastIndexOf(' ') + 1);
                    String state = STATES.get(random.nextInt(STATES.size()));
                    List<String> arguments = List.of(mark, node, state, "1500", dice < 45 ? last.get(3) : "");
                    assertThat(words(model.rollCall(arguments)))
                            .as("step %d", step)
                            .isEqualTo(words(scripts.onRoster(Script.ROLL_CALL, arguments)));
                } else {
                    scripts.advance(dice == 70 ? -random.nextInt(1_000) : random.nextInt(dice < 73 ? 15_000 : 900));
                }
            }
        }
    }

    @Test
    @Tag("wide")
    void lua54GivesTheSameReplies(@TempDir Path folder) throws IOException {
        try (ClockedScripts opened = new ClockedScripts(SERVER)) {
            // One node, since the two versions list several in different orders.
            String record = words(opened.onRoster(Script.GREET, List.of("run0", "2000", "A", "1500", "")))
                    .get(0);
            for (String state : STATES) {
                opened.advance(901);
                opened.onRoster(
                        Script.ROLL_CALL,
                        List.of(record.substring(0, record.lastIndexOf(' ')), "A", state, "1500", ""));
            }
            Lua54.assertRepeats(opened.runs(), folder);
        }
    }

    /** The nodes come in no order. */
    private static List<String> words(Object reply) {
        return (reply instanceof List<?> parts ? parts : List.of(reply))
                .stream()
                        .map(Replies::text)
                        .map(text -> text.startsWith(" ")
                                ? Arrays.stream(text.split(" ", -1))
                                        .sorted()
                                        .toList()
                                        .toString()
                                : text)
                        .toList();
    }
}
