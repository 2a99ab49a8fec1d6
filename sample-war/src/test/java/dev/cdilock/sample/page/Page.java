package dev.cdilock.sample.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The page in the browser's current window. */
record Page(Browser browser) {
    static ConditionFactory soon() {
        return await().atMost(Duration.ofMinutes(2)).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(150));
    }

    static String row(long dish) {
        return "#menu [data-key='" + dish + "']";
    }

    RemoteWebDriver driver() {
        return browser.driver();
    }

    Page load(String url) {
        driver().get(url + "/");
        awaitText("#menu", "Mango pudding");
        awaitText("#servers", "Redis up");
        return this;
    }

    Page resize(int width, int height) {
        browser.resize(width, height);
        return this;
    }

    void click(String selector) {
        script("document.querySelector(arguments[0]).scrollIntoView({ block: 'nearest' })", selector);
        driver().findElement(By.cssSelector(selector)).click();
    }

    void tabTo(String name) {
        for (int i = 0; i < 80 && !focused().equals(name); i++) {
            press(Keys.TAB);
        }
        assertThat(focused()).isEqualTo(name);
    }

    void tabBackTo(String name) {
        new Actions(driver())
                .keyDown(Keys.SHIFT)
                .sendKeys(Keys.TAB)
                .keyUp(Keys.SHIFT)
                .perform();
        assertThat(focused()).isEqualTo(name);
    }

    String focused() {
        return driver().switchTo().activeElement().getAccessibleName().strip();
    }

    void press(CharSequence keys) {
        new Actions(driver()).sendKeys(keys).perform();
    }

    Object script(String script, Object... arguments) {
        return driver().executeScript(script, arguments);
    }

    String text(String selector) {
        return (String) script("return document.querySelector(arguments[0])?.textContent ?? ''", selector);
    }

    List<String> texts(String selector) {
        Object texts =
                script("return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)", selector);
        return ((List<?>) texts).stream().map(String.class::cast).toList();
    }

    long count(String selector) {
        return (Long) script("return document.querySelectorAll(arguments[0]).length", selector);
    }

    /** Tells whether an element is inside the window from top to bottom, with nothing over it. */
    boolean isInView(String selector) {
        return (Boolean) script("""
                const wanted = document.querySelector(arguments[0]);
                const { left, width, top, bottom } = wanted.getBoundingClientRect();
                return [top + 2, bottom - 2].every(y => wanted.contains(document.elementFromPoint(left + width / 2, y)));
                """, selector);
    }

    void awaitText(String selector, String expected) {
        soon().untilAsserted(() -> assertThat(text(selector)).contains(expected));
    }

    /** Waits for a demonstration to end, and returns the text of its last result. */
    String awaitResult(String panel) {
        String last = panel + " > :last-child";
        soon().until(() -> !text(last + " strong").isEmpty());
        return text(last);
    }

    /** From now on answers the page's requests itself, where their URL ends like this. */
    void stub(String end, int status, String json) {
        script("""
                const [real, end, status, json] = [fetch, ...arguments];
                window.fetch = async (url, init) => (url.endsWith(end) ? new Response(json, { status }) : real(url, init));
                """, end, status, json);
    }

    /** From now on notes each text that an element has, however briefly. */
    void watch(String selector) {
        script("""
                const watched = document.querySelector(arguments[0]);
                window.texts = [];
                new MutationObserver(() => texts.push(watched.textContent))
                  .observe(watched, { childList: true, subtree: true });""", selector);
    }

    String watched() {
        return (String) script("return texts.join('|')");
    }

    /** Saves the page, down to the end of an element, as {@code target/page-<name>.png}. */
    void screenshot(String name, String last) throws IOException {
        int width = ((Number) script("return innerWidth")).intValue();
        int height = ((Number) script("return innerHeight")).intValue();
        // In a window this tall, nothing is docked or scrolled away.
        resize(width, ((Number) script("return document.documentElement.scrollHeight")).intValue());
        Object end = script("return document.querySelector(arguments[0]).getBoundingClientRect().bottom + 14", last);
        resize(width, ((Number) end).intValue());
        screenshotOfWindow(name);
        resize(width, height);
    }

    void screenshotOfWindow(String name) throws IOException {
        Files.write(Path.of("target", "page-" + name + ".png"), driver().getScreenshotAs(OutputType.BYTES));
    }
}
