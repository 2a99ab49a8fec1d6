package dev.cdilock.sample.page;

import static dev.cdilock.sample.page.Page.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.sample.page.Browser.Brand;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

@Tag("wide")
@ExtendWith(SharedShop.class)
class FirstVisitIT {
    private final Shop shop;

    FirstVisitIT(Shop shop) {
        this.shop = shop;
    }

    @InEachBrowser
    void aRushPressedBeforeTheMenuHasLoadedRunsInViewAndAccountsForEveryOrder(Brand brand) throws IOException {
        long unlocked = shop.node(1).demoDish(1) - 1; // The page's next dish.
        Page page = shop.page(brand).resize(375, 667);
        shop.stallDatabase();
        page.driver().get(shop.node(1).url() + "/");

        page.click("#rush button");

        assertThat(page.text("#rush .with")).contains("Waiting for the menu");
        shop.wakeAll();
        soon().until(() -> page.count("#rush .with .squares .good") > 0 && page.count("#lanes .held") > 0);
        assertThat(List.of("#rush button", "#rush .with .squares", "#lanes")).allMatch(page::isInView);
        assertThat(page.awaitResult("#rush")).contains("50 sold of 50");
        assertThat(List.of("#rush .with strong", "#lanes")).allMatch(page::isInView);
        page.screenshotOfWindow("rush-phone-" + brand);

        page.resize(1280, 720).script("scrollTo(0, 0)");
        assertThat(List.of("#rush .with strong", "#lanes")).allMatch(page::isInView);
        page.screenshotOfWindow("rush-laptop-" + brand);
        assertEveryOrderIsAccountedFor(page, unlocked);
    }

    private void assertEveryOrderIsAccountedFor(Page page, long unlocked) {
        assertThat(page.text("#rush .with")).contains("the other 250 were refused");
        assertThat(page.texts("#rush .with .legend li")).containsExactly("50 got a portion", "250 were refused");
        WebElement squares = page.driver().findElement(By.cssSelector("#rush .with .squares"));
        assertThat(squares.getAccessibleName()).isEqualTo("300 requests: 50 got a portion and 250 were refused");

        int sold = shop.sold(unlocked);
        int stock = shop.node(1).get("/api/dishes/" + unlocked).json().getInt("stock");
        List<String> legend = page.texts("#rush .without .legend li");
        assertThat(legend.stream()
                        .mapToInt(entry -> Integer.parseInt(entry.replaceAll("\\D", "")))
                        .sum())
                .as("%s", legend)
                .isEqualTo(300);
        assertThat(page.count("#rush .without .squares .bad")).isEqualTo(sold - 50);
        if (sold > 50) { // Without the lock, it is luck if not.
            assertThat(legend).contains((sold - 50) + " paid for nothing");
            assertThat(page.text("#rush .without"))
                    .contains("overwrote each other’s count, so " + sold + " sales took it only from 50 to " + stock);
        }
    }
}
