package dev.cdilock.sample.page;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless browser from the PATH. Nothing is downloaded, and it can look up no host's name. */
interface Browser extends AutoCloseable {
    RemoteWebDriver driver();

    /** Sets the size of the current window's page. */
    void resize(int width, int height);

    /** Takes {@code "light"} or {@code "dark"}. */
    void prefer(String scheme);

    @Override
    default void close() {
        driver().quit();
    }

    static File program(String name) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError(name + " is not on the PATH. .ci/run shows where to get it."))
                .toFile();
    }

    /** The browsers that the page is tested in. */
    enum Brand {
        CHROMIUM,
        FIREFOX;

        Browser start() {
            return switch (this) {
                case CHROMIUM -> Chromium.start();
                case FIREFOX -> Firefox.start();
            };
        }
    }
}
