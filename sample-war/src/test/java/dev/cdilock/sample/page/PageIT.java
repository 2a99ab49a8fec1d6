package dev.cdilock.sample.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cdilock.HeldLease;
import dev.cdilock.sample.fixture.Sample;
import dev.cdilock.sample.fixture.Sample.State;
import dev.cdilock.sample.fixture.SharedSample;
import dev.cdilock.testkit.FaultProxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** Leaves {@code page-desktop.png} and {@code page-phone.png} in {@code target}. */
@Tag("wide")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@ExtendWith(SharedSample.class)
class PageIT {
    private final Sample sample;
    private ChromeDriver browser;

    PageIT(Sample sample) {
        this.sample = sample;
    }

    @AfterEach
    void quit() {
        if (browser != null) {
            browser.quit();
        }
    }

    @Test
    @Order(1) // Its screenshot is for the docs, and shows only the seeded menu.
    void theKeyboardAloneOrdersAndRunsBothDemonstrations() throws IOException {
        open(1280, 1000, false);

        tabTo("Order Mapo tofu");
        press(Keys.ENTER);
        awaitText("#order-result", "one Mapo tofu. 39 left.");
        awaitText("[data-id='2']", "39 left · 1 sold");
        assertThat(focused()).isEqualTo("Order Mapo tofu");

        browser.findElement(By.cssSelector("#menu li:last-child button")).sendKeys(Keys.TAB);
        assertThat(focused()).isEqualTo("Dish");
        press("Dan");
        tabTo("Rush");
        press(Keys.ENTER);
        awaitText("#rush .result", "50 sold of 50 in stock");
        assertThat(text("#rush .result")).contains("50 accepted, 250 refused.");
        assertThat(sample.state(4)).isEqualTo(new State(0, 50, 0));

        tabTo("Stampede");
        press(Keys.SPACE);
        awaitText("#stampede .result", "1 load for 200 reads");
        awaitText("[data-id='4']", "Sold out · 50 sold");
        awaitText("#report", "ran the last one");
        screenshot("desktop");

        assertThat(browser.manage().logs().get("browser"))
                .allMatch(entry -> entry.getMessage().contains("409"));
    }

    @Test
    void aPhoneShowsLiveStockHoldersOutagesAndNamesAsText() throws IOException {
        open(360, 1900, true);
        String markup = "<img src=x onerror=alert(1)><b>" + "W".repeat(60);
        long dish = sample.unusedId();
        String row = "[data-id='" + dish + "']";

        sample.node(1)
                .send("PUT", "/api/dishes/" + dish, "{\"name\":\"" + markup + "\",\"stock\":1}")
                .expect(201);
        awaitText(row + " .name", markup);
        WebElement order = browser.findElement(By.cssSelector(row + " button"));
        order.click();
        awaitText("#order-result", markup + ". 0 left.");
        order.click();
        awaitText("#order-result", markup + " is sold out.");
        try (HeldLease held = sample.locks().named("<img src=y>").acquire()) {
            awaitText("#locks", "<img src=y>");
            assertThat(text("#locks")).contains(Long.toString(held.fencingToken()));
            screenshot("phone");
        }

        assertThat(browser.findElements(By.tagName("img"))).isEmpty();
        assertThat(browser.executeScript("return document.documentElement.scrollWidth"))
                .isEqualTo(360L);
        assertThat(order.getSize().getHeight()).isGreaterThanOrEqualTo(44);

        sample.proxy().failAll(FaultProxy.command("SCAN"), "NOPERM not you");
        awaitText("#trouble", "This page is out of date.");
        sample.proxy().heal();
        await().atMost(Duration.ofMinutes(1)).until(() -> text("#trouble").isEmpty());
    }

    private void open(int width, int height, boolean phone) {
        browser = Browser.open(width, height, phone);
        browser.get(sample.node(0).url() + "/");
        awaitText("#menu", "Mango pudding");
        awaitText("header", "2 servers");
    }

    private void tabTo(String name) {
        for (int i = 0; i < 10 && !focused().equals(name); i++) {
            press(Keys.TAB);
        }
        assertThat(focused()).isEqualTo(name);
    }

    private String focused() {
        return browser.switchTo().activeElement().getAccessibleName().strip();
    }

    private void press(CharSequence keys) {
        new Actions(browser).sendKeys(keys).perform();
    }

    private String text(String selector) {
        return (String)
                browser.executeScript("return document.querySelector(arguments[0])?.textContent ?? ''", selector);
    }

    private void awaitText(String selector, String expected) {
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(250))
                .untilAsserted(() -> assertThat(text(selector)).contains(expected));
    }

    private void screenshot(String name) throws IOException {
        Files.write(Path.of("target", "page-" + name + ".png"), browser.getScreenshotAs(OutputType.BYTES));
    }
}
