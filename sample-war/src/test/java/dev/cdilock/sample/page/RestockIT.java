package dev.cdilock.sample.page;

import static dev.cdilock.sample.page.Page.row;
import static dev.cdilock.sample.page.Page.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.sample.page.Browser.Brand;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.interactions.Actions;

@Tag("wide")
@ExtendWith(SharedShop.class)
class RestockIT {
    private static final String PLACES = """
            return [...document.querySelectorAll('#menu button')].map(button => button.getBoundingClientRect())
              .map(box => [box.left, box.top, box.height].map(Math.round).join())""";

    private final Shop shop;

    RestockIT(Shop shop) {
        this.shop = shop;
    }

    @InEachBrowser
    void noButtonMovesSoASecondTapOnRestockOrdersNothing(Brand brand) throws IOException {
        long dish = shop.newDish("Buns", 0);
        long next = shop.newDish("Noodles", 5);
        Page page = shop.open(brand).resize(375, 667);
        page.script("document.querySelector(arguments[0]).scrollIntoView({ block: 'center' })", row(dish));
        Object places = page.script(PLACES);

        page.click(row(dish) + " .order");
        page.awaitText(row(dish), "It is sold out.");
        assertThat(page.script(PLACES)).isEqualTo(places);
        page.click(row(dish) + " .restock");
        page.awaitText(row(dish), "20 left");
        new Actions(page.driver()).click().perform(); // Wherever the pointer is.

        assertThat(page.script(PLACES)).isEqualTo(places);
        assertThat(page.text(row(dish) + " .answer")).isEqualTo("Restocked with 20.");
        assertThat(page.text(row(next) + " .answer")).isEmpty();
        assertThat(shop.sold(dish) + shop.sold(next)).isZero();
        page.screenshotOfWindow("menu-phone-" + brand);
    }

    @InEachBrowser
    void whatARowSaidAboutItsStockGoesWhenSomebodyElseRestocksIt(Brand brand) {
        long refused = shop.newDish("Figs", 0);
        long bought = shop.newDish("Plums", 1);
        Page page = shop.open(brand);
        page.click(row(refused) + " .order");
        page.click(row(bought) + " .order");
        page.awaitText(row(refused), "It is sold out.");
        page.awaitText(row(bought), "1 sold, leaving 0.");

        shop.putDish(refused, "Figs", 20).expect(200);
        shop.putDish(bought, "Plums", 20).expect(200);

        page.awaitText(row(bought), "20 left");
        soon().untilAsserted(
                        () -> assertThat(page.text(row(refused) + " .answer")).isEmpty());
        soon().untilAsserted(
                        () -> assertThat(page.text(row(bought) + " .answer")).isEqualTo("1 sold."));
    }
}
