package dev.cdilock.sample.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.sample.page.Browser.Brand;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("wide")
@ExtendWith(SharedShop.class)
class LegibilityIT {
    private static final String RIGHT_TO_LEFT_OVERRIDE = Character.toString(0x202E);
    private static final String END_OF_ISOLATE = Character.toString(0x2069);

    /** Tells whether a word in an element is drawn from left to right. */
    private static final String READS_FORWARDS = """
            const [selector, word] = arguments;
            const texts = document.createTreeWalker(document.querySelector(selector), NodeFilter.SHOW_TEXT);
            while (!texts.nextNode().data.includes(word));
            const left = offset => {
              const letter = new Range();
              letter.setStart(texts.currentNode, texts.currentNode.data.indexOf(word) + offset);
              letter.setEnd(texts.currentNode, letter.startOffset + 1);
              return letter.getBoundingClientRect().left;
            };
            return left(0) < left(word.length - 1);""";

    private final Shop shop;

    LegibilityIT(Shop shop) {
        this.shop = shop;
    }

    @InEachBrowser
    void aNameThatTurnsTheTextAroundLeavesTheRestOfItsLineAlone(Brand brand) {
        List<Long> dishes = List.of(
                shop.newDish("Soup " + RIGHT_TO_LEFT_OVERRIDE + "abc", 1),
                shop.newDish("Stew " + END_OF_ISOLATE + RIGHT_TO_LEFT_OVERRIDE + "abc", 1));
        Page page = shop.open(brand);

        for (long dish : dishes) {
            page.script("document.querySelector('#dish').value = arguments[0]", dish);
            page.click("#twice button");

            assertThat(page.awaitResult("#twice")).contains(RIGHT_TO_LEFT_OVERRIDE + "abc");
            assertThat(page.script(READS_FORWARDS, "#twice .with", "node")).isEqualTo(true);
            assertThat(page.script(READS_FORWARDS, Page.row(dish), "left")).isEqualTo(true);
        }
    }

    @InEachBrowser
    void aStorysTokensLineUpWithTheirDifferenceMarkedAndItFitsAtEveryWidth(Brand brand) throws IOException {
        Page page = shop.open(brand);
        page.stub("/stall", 200, "{\"token\": \"1841910473819956224\", \"outcome\": \"refused\"}");
        page.stub("/rival", 200, "{\"token\": \"1841910475876564992\", \"outcome\": \"sold\"}");

        page.click("#stall button");

        assertThat(page.awaitResult("#stall")).contains("2,056,608,768 higher");
        assertThat(page.texts("#stall .digits")).containsExactly("1841910473819956224", "1841910475876564992");
        assertThat(String.join("", page.texts("#stall mark"))).isEqualTo("3819956224" + "5876564992");
        String rightEdges = """
                return new Set([...document.querySelectorAll('#stall .digits')]
                  .map(token => Math.round(token.getBoundingClientRect().right))).size""";
        Layout.check(page, name -> assertThat(page.script(rightEdges)).as(name).isEqualTo(1L));
    }

    @InEachBrowser
    void aLocksTokenShowsWhatChangedSinceTheHolderBefore(Brand brand) {
        Page page = shop.open(brand);
        try (RedisLocks locks = RedisLocks.builder(shop.redis()).build()) {
            String first;
            try (HeldLease held = locks.named("till").acquire()) {
                first = Long.toString(held.fencingToken());
                page.awaitText("#locks", first);
            }
            try (HeldLease held = locks.named("till").acquire()) {
                String second = Long.toString(held.fencingToken());
                page.awaitText("#locks", second);

                assertThat(String.join("", page.texts("#locks [data-key='till " + second + "'] mark")))
                        .isEqualTo(second.substring(Arrays.mismatch(first.toCharArray(), second.toCharArray())));
            }
        }
    }
}
