package dev.cdilock.sample.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.sample.fixture.Sample;
import dev.cdilock.sample.fixture.SharedSample;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.By;

@Tag("wide")
@ExtendWith(SharedSample.class)
class WithoutFaultsIT {
    @Test
    void onServersThatTheLauncherWasGivenThePageSaysHowToGetTheFaults(Sample sample) {
        try (Browser browser = Chromium.start()) {
            new Page(browser).load(sample.node(0).url().toString());

            assertThat(browser.driver().findElement(By.id("faults")).getText())
                    .contains("To press these faults")
                    .doesNotContain("Restart Redis", "Stall a holder");
        }
    }
}
