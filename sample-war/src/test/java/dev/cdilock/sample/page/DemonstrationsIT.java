package dev.cdilock.sample.page;

import static dev.cdilock.sample.page.Page.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.sample.fixture.Node;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;

@Tag("wide")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@ExtendWith(SharedShop.class)
class DemonstrationsIT {
    private final Shop shop;

    DemonstrationsIT(Shop shop) {
        this.shop = shop;
    }

    /** Leaves {@code page-docs.png}, and the whole page at each width and in each scheme, in {@code target}. */
    @Test
    @Order(1)
    void theKeyboardAloneRunsEveryDemonstrationAndTheResultsAreTheDatabases() throws IOException {
        Page page = shop.open();
        Node node = shop.node(1);
        long before = node.demoDish(1); // The page's dishes get the ids below it.

        page.tabTo("Dish to copy");
        page.press("Dan");
        page.tabTo("Rush");
        page.press(Keys.ENTER);
        assertThat(page.awaitResult("#rush"))
                .contains("50 sold of 50", "Dan dan noodles", "node-1 served", "node-2 served");
        int sold = shop.sold(before - 1);
        assertThat(page.text("#rush .without"))
                .contains(sold + " sold of 50", sold > 50 ? "Oversold" : "happened not to");
        assertThat(shop.sold(before - 2)).isEqualTo(50);
        page.awaitText("#timeline-caption", "dish:" + (before - 2) + ",");
        soon().until(() -> page.script("return document.querySelectorAll('#lanes .held').length")
                .equals(300L));

        page.tabTo("Stampede");
        page.press(Keys.SPACE);
        assertThat(page.awaitResult("#stampede")).contains("1 database load", "One loaded it");
        int loads = node.get("/api/dishes/" + (before - 3) + "/loads").json().getInt("loads");
        assertThat(page.text("#stampede .without"))
                .contains(loads + " database load", loads > 1 ? "same work" : "happened not to");

        page.tabTo("Send twice");
        page.press(Keys.ENTER);
        assertThat(page.awaitResult("#twice")).contains("Sold once", "node-1 and node-2");
        assertThat(page.text("#twice .without")).contains("Sold twice");
        assertThat(List.of(shop.sold(before - 5), shop.sold(before - 6))).containsExactly(2, 1);

        page.tabTo("Deliver twice");
        page.press(Keys.ENTER);
        assertThat(page.awaitResult("#delivery")).contains("Counted once: 15", "was skipped", "node-1 and node-2");
        assertThat(page.text("#delivery .without")).contains("Counted twice: 25", "sell 10 portions");
        assertThat(List.of(before - 7, before - 8))
                .map(dish -> node.get("/api/dishes/" + dish).json().getInt("stock"))
                .containsExactly(25, 15);

        String firstRun = shop.redisRun();
        page.tabTo("Restart Redis");
        page.press(Keys.ENTER);
        assertThat(page.awaitResult("#restart"))
                .contains("The holder kept its lock", "found it sold out", "1 sold of 1");
        assertThat(shop.redisRun()).isNotEqualTo(firstRun);

        page.tabBackTo("Stall a holder");
        page.press(Keys.ENTER);
        assertThat(page.awaitResult("#stall")).contains("The late write was refused", "B to node-2", "1 sold of 1");
        page.awaitText("#lanes [data-key='node-1']", "1 turn, 1 lost");
        page.awaitText("#lanes [data-key='node-2']", "1 turn");

        page.awaitText("#report", "ran the last one");
        page.script("document.activeElement.blur()");
        page.screenshot("docs", "#timeline");
        Layout.check(page, name -> page.screenshot(name, "main"));
    }

    @Test
    void rushesFromTwoWindowsDisturbNeitherEachOtherNorTheMenu() {
        String menu = shop.node(1).get("/api/dishes").body();
        Page page = shop.open();
        String first = page.driver().getWindowHandle();
        String second = page.driver().switchTo().newWindow(WindowType.WINDOW).getWindowHandle();
        try {
            shop.open().click("#rush button");
            page.driver().switchTo().window(first);
            page.click("#rush button");

            assertThat(page.awaitResult("#rush")).contains("50 sold of 50", "Kung pao chicken");
            page.driver().switchTo().window(second);
            assertThat(page.awaitResult("#rush")).contains("50 sold of 50", "Kung pao chicken");
            assertThat(shop.node(1).get("/api/dishes").body()).isEqualTo(menu);
        } finally {
            page.driver().switchTo().window(second).close();
            page.driver().switchTo().window(first);
        }
    }

    @Test
    void aLuckyRunIsCalledLuckAndAResultKeepsTheNameOfItsDish() {
        Page page = shop.open();
        page.script(
                "const real = fetch; window.fetch = (url, init) => real(url.replace('/unlocked/', '/locked/'), init)");

        for (String panel : List.of("#rush", "#stampede")) {
            page.click(panel + " button");
            page.awaitResult(panel);
            assertThat(page.text(panel + " .without")).contains("This run happened not to");
        }
        page.driver().findElement(By.id("dish")).sendKeys("Mapo");

        assertThat(page.text("#dish :checked")).isEqualTo("Mapo tofu");
        assertThat(page.text("#rush .with")).contains("Kung pao chicken").doesNotContain("Mapo");
    }
}
