package dev.cdilock.sample.page;

import static dev.cdilock.sample.page.Page.row;
import static dev.cdilock.sample.page.Page.soon;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("wide")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@ExtendWith(SharedShop.class)
class TroubleIT {
    private final Shop shop;

    TroubleIT(Shop shop) {
        this.shop = shop;
    }

    @Test
    @Order(1)
    void aRedisThatHangsIsNamedAndTheLastSuccessGoes() {
        long dish = shop.newDish("Tea", 10);
        String answer = row(dish) + " .answer";
        Page page = shop.open();
        page.click(row(dish) + " .order");
        page.awaitText(answer, "1 sold");

        shop.stallRedis();
        page.click(row(dish) + " .order");

        assertThat(page.text(answer)).doesNotContain("sold");
        page.awaitText("#trouble", "Redis does not answer.");
        page.awaitText(answer, "Redis does not answer.");
        assertThat(page.text("#servers")).contains("node-1 up", "node-2 up", "Redis down");
        assertThat(page.text("#locks")).doesNotContain("Held");

        shop.wakeAll();
        soon().until(() -> page.text("#trouble").isEmpty() && !page.text(answer).contains("pending"));
    }

    @Test
    @Order(2)
    void threeOrdersToAStalledNodeArePendingThenWarnedOfAndSoldOnceEach() throws IOException {
        long dish = shop.newDish("Rice", 10);
        String answer = row(dish) + " .answer";
        Page page = shop.open().resize(375, 667);
        page.watch(answer);

        shop.stallNode(1);
        page.script("for (let i = 0; i < 3; i++) document.querySelector(arguments[0]).click()", row(dish) + " .order");

        page.awaitText(answer, "3 sold, leaving 7. A node fell silent");
        assertThat(page.watched()).containsSubsequence("3 orders pending…", "3 orders pending. No answer yet.");
        page.awaitText("#trouble", "node-1 does not answer. The page goes on with node-2.");
        page.awaitText(row(dish), "7 left · 3 sold");
        Layout.check(page, name -> assertThat(page.text("#servers")).contains("node-1 down"));

        shop.wakeAll();
        page.awaitText("#servers", "node-1 up");
        page.script("document.querySelector('#timeline-lock').value = arguments[0]", "dish:" + dish);
        page.awaitText("#lanes [data-key='node-1']", "4 turns"); // It made the dish, and has now served its copies.
        assertThat(shop.sold(dish)).isEqualTo(3);
    }

    @Test
    @Order(3) // Last, so that no test has to start the servers again.
    void aKilledLeaderIsNamedItsLeaseExplainedAndItsWorkTakenOver() throws IOException {
        Page page = shop.open();
        page.awaitText("#servers", "leader");
        int victim = page.text("#servers").contains("node-1 up leader") ? 1 : 2;
        String dead = "node-" + victim;
        String live = "node-" + (3 - victim);
        page.load(shop.node(3 - victim).url().toString().replace("127.0.0.1", "localhost"));
        page.awaitText("#servers", dead + " up leader");

        shop.stallNode(victim); // So that it dies with a crowd in hand.
        page.click("#rush button");
        soon().until(() -> (Boolean) page.script("return !!document.querySelector('#rush .good')"));
        shop.killNode(victim);

        page.awaitText("#trouble", "housekeeping");
        assertThat(page.text("#trouble")).contains(dead + " still holds", "the others wait until its lease runs out");
        assertThat(page.text("#trouble")).contains(dead + " does not answer. The page goes on with " + live + ".");
        assertThat(page.text("#locks")).contains("Its node is down; the lease ends in");
        page.screenshotOfWindow("killed");
        assertThat(page.awaitResult("#rush")).contains("50 sold of 50", live + " served 300.");
        assertThat(page.text("#rush .without")).contains(live + " served 300. " + dead + " stopped answering");
        page.awaitText("#servers", live + " up leader");
        assertThat(page.text("#servers")).contains(dead + " down");
    }
}
