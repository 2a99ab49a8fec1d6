package dev.cdilock.sample.page;

import static dev.cdilock.sample.page.Page.row;
import static dev.cdilock.sample.page.Page.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.redis.RedisLocks;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

@Tag("wide")
@ExtendWith(SharedShop.class)
class MenuIT {
    private final Shop shop;

    MenuIT(Shop shop) {
        this.shop = shop;
    }

    @Test
    void theKeyboardAloneSellsOutAndRestocksADish() {
        String row = row(shop.newDish("Last bun", 1));
        Page page = shop.open();

        page.tabTo("Order Last bun");
        page.press(Keys.ENTER);
        page.awaitText(row, "Sold out · 1 sold");
        soon().until(() -> page.count(row + " .restock[aria-disabled='false']") == 1);
        page.tabBackTo("Restock Last bun");
        page.press(Keys.SPACE);

        page.awaitText(row, "20 left · 1 sold");
        assertThat(page.focused()).as("a second press must not order").isEqualTo("Restock Last bun");
    }

    @ParameterizedTest
    @ValueSource(ints = {375, 820})
    void anAnswerIsOnScreenByItsButtonAndARefusalLooksUnlikeASale(int width) {
        String row = row(shop.newDish("Last pear", 1));
        Page page = shop.open().resize(width, 667);
        String look = """
                const answer = document.querySelector(arguments[0] + ' .answer');
                const box = answer.getBoundingClientRect();
                const button = document.querySelector(arguments[0] + ' .order').getBoundingClientRect();
                return box.top >= 0 && box.bottom <= innerHeight + 1 && Math.abs(box.top - button.top) < 30
                  ? getComputedStyle(answer, '::before').content : 'out of sight';""";

        page.click(row + " .order");
        page.awaitText(row + " .answer", "1 sold, leaving 0.");
        assertThat(page.script(look, row)).asString().contains("✓");

        page.click(row + " .order");
        page.awaitText(row + " .answer", "1 order refused. It is sold out.");
        assertThat(page.script(look, row)).asString().contains("✕");
    }

    @Test
    void namesStayTextAndFitAtEveryWidth() throws IOException {
        String markup = "<img src=x onerror=alert(1)><b>" + "W".repeat(60);
        String row = row(shop.newDish(markup, 0));
        Page page = shop.open();

        page.driver().findElement(By.id("dish")).sendKeys("<img");
        page.click("#twice button");
        assertThat(page.awaitResult("#twice")).contains(markup);
        try (RedisLocks locks = RedisLocks.builder(shop.redis()).build();
                HeldLease held = locks.named(markup).acquire()) {
            page.awaitText("#locks", markup);
            assertThat(page.text("#locks")).contains("programmatic", Long.toString(held.fencingToken()));
            Layout.check(page, name -> assertThat(page.text(row + " .name")).isEqualTo(markup));
        }

        assertThat(page.driver().findElements(By.tagName("img"))).isEmpty();
    }

    @Test
    void aSelectedTokenStaysSelectedWhenItsLockChangesHands() {
        Page page = shop.open();
        try (RedisLocks locks = RedisLocks.builder(shop.redis()).build()) {
            String token;
            try (HeldLease held = locks.named("copy me").acquire()) {
                token = Long.toString(held.fencingToken());
                page.awaitText("#locks", token);
                page.script(
                        "getSelection().selectAllChildren(document.querySelector(arguments[0]))",
                        "#locks [data-key='copy me " + token + "'] .token");
            }
            try (HeldLease next = locks.named("copy me", "a row above").acquire()) {
                page.awaitText("#locks", Long.toString(next.fencingToken("copy me")));
                page.awaitText("#locks", "a row above");
            }

            assertThat(page.script("return getSelection().toString()")).isEqualTo(token);
        }
    }
}
