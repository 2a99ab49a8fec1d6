package dev.cdilock.sample.page;

import static dev.cdilock.sample.page.Page.row;
import static dev.cdilock.sample.page.Page.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.sample.page.Browser.Brand;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** An outage takes seconds to notice, so both browsers watch the same one. */
@Tag("wide")
@ExtendWith(SharedShop.class)
class OutagesIT {
    private final Shop shop;

    OutagesIT(Shop shop) {
        this.shop = shop;
    }

    @Test
    void nothingSaysThatRedisDoesNotAnswerOnceItIsBack() {
        long dish = shop.newDish("Jasmine tea", 10);
        String answer = row(dish) + " .answer";
        List<Page> pages = openBoth();

        shop.stallRedis();
        pages.forEach(page -> page.click("#twice button"));
        for (Page page : pages) {
            page.awaitText("#servers", "Redis down");
            // What a node says once its wait for the lock is over. These nodes would wait for 90 s.
            page.stub("/orders", 503, "{\"detail\": \"Redis did not answer in time\"}");
            page.click(row(dish) + " .order");
            page.awaitText("#twice .without", "It did not finishRedis does not answer.");
            page.awaitText(answer, "Redis does not answer.");
        }
        shop.wakeAll();

        for (Page page : pages) {
            page.awaitText("#servers", "Redis up");
            page.awaitResult("#twice");
            assertThat(page.text("body")).as("%s", page).doesNotContain("not answer.");
            assertThat(page.text(answer)).isEqualTo("1 order failed. Redis is back, so try again.");
        }
    }

    @Test
    void aDatabaseThatHangsIsNamedAndNoNodeIsBlamedHoweverManyOrdersWait() {
        long dish = shop.newDish("Congee", 20);
        String answer = row(dish) + " .answer";
        List<Page> pages = openBoth();

        shop.stallDatabase();
        for (Page page : pages) {
            page.watch("#trouble");
            // More than the six connections that a browser opens to a node.
            page.script(
                    "for (let i = 0; i < 8; i++) document.querySelector(arguments[0]).click()", row(dish) + " .order");
        }
        for (Page page : pages) {
            soon().until(() -> !page.text("#trouble").isEmpty());
            assertThat(page.text("#trouble")).as("%s", page).startsWith("The database does not answer.");
            assertThat(page.text("#servers")).contains("node-1 up", "node-2 up", "Redis up", "Database down");
            assertThat(page.text(answer)).isEqualTo("8 orders pending. The database does not answer.");
        }
        shop.wakeAll();

        for (Page page : pages) {
            page.awaitText(answer, "8 sold");
            soon().until(() -> page.text("#trouble").isEmpty());
            assertThat(page.watched() + page.text(answer)).doesNotContain("node", "Redis");
        }
        assertThat(shop.sold(dish)).isEqualTo(16);
    }

    @Test
    void withOneNodeLeftAStoryTellsItsBuyersApartAndNamesTheNodeOnce() {
        List<Page> pages = openBoth();
        for (Page page : pages) {
            page.script("""
                    const [real, away] = [fetch, arguments[0]];
                    window.fetch = (url, init) => (url.startsWith(away) ? Promise.reject(new TypeError()) : real(url, init));
                    """, shop.node(2).url() + "/");
            page.awaitText("#servers", "node-2 down");
            page.click("#stall button");
        }

        for (Page page : pages) {
            assertThat(page.awaitResult("#stall"))
                    .as("%s", page)
                    .containsOnlyOnce("node-1")
                    .contains("The late write was refused", "A took the lock", "B entered", "the only node");
            page.click("#delivery button");
            assertThat(page.awaitResult("#delivery")).containsOnlyOnce("node-1").contains("the only node");
            assertThat(page.text("#delivery")).doesNotContain("two nodes");
        }
    }

    private List<Page> openBoth() {
        return Arrays.stream(Brand.values()).map(shop::open).toList();
    }
}
