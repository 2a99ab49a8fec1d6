package dev.cdilock.sample.page;

import org.openqa.selenium.bidi.browsingcontext.BrowsingContext;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;

/** Needs {@code firefox-esr} and {@code geckodriver}. */
record Firefox(@Override FirefoxDriver driver) implements Browser {
    static Firefox start() {
        FirefoxOptions options = new FirefoxOptions()
                .setBinary(Browser.program("firefox-esr").toPath())
                .addArguments("--headless")
                .addPreference("network.dns.disabled", true)
                .addPreference("network.trr.mode", 5) // No DNS over HTTPS either.
                .addPreference("network.proxy.type", 0)
                .addPreference("ui.useOverlayScrollbars", 1)
                .enableBiDi();
        GeckoDriverService service = new GeckoDriverService.Builder()
                .usingDriverExecutable(Browser.program("geckodriver"))
                .build();
        return new Firefox(new FirefoxDriver(service, options));
    }

    /** The window itself cannot be made as narrow as a phone. */
    @Override
    public void resize(int width, int height) {
        new BrowsingContext(driver, driver.getWindowHandle()).setViewport(width, height);
    }

    /** The driver cannot change the preference, so this switches the page's dark rules on or off until it reloads. */
    @Override
    public void prefer(String scheme) {
        driver.executeScript("""
                const dark = [...document.styleSheets[0].cssRules]
                  .find(rule => rule.media?.mediaText.includes('prefers-color-scheme: dark'));
                dark.media.mediaText = '(prefers-color-scheme: dark)' + (arguments[0] === 'dark' ? ', all' : '');
                document.documentElement.style.colorScheme = arguments[0];""", scheme);
    }
}
