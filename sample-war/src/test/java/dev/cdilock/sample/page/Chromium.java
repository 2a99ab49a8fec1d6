package dev.cdilock.sample.page;

import java.util.List;
import java.util.Map;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Needs {@code chromium} and {@code chromedriver}. */
record Chromium(@Override ChromeDriver driver) implements Browser {
    static Chromium start() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Browser.program("chromium"))
                .addArguments("--hide-scrollbars")
                .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--no-proxy-server")
                .addArguments("--disable-background-networking", "--disable-component-update", "--disable-sync")
                .addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox"); // Chromium does not start as root otherwise.
        }
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(Browser.program("chromedriver"))
                .build();
        return new Chromium(new ChromeDriver(service, options));
    }

    @Override
    public void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", width < 1000));
    }

    @Override
    public void prefer(String scheme) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    }
}
