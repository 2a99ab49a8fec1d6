package dev.cdilock.sample.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("wide")
@Tag("long")
class NodeCountIT {
    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void everyDemonstrationWorksWithFewerOrMoreThanTwoNodes(int nodes) throws IOException {
        try (Shop shop = new Shop(nodes)) {
            Page page = shop.open();

            assertThat(run(page, "#rush")).contains("50 sold of 50", "node-" + nodes + " served");
            assertThat(run(page, "#stampede")).contains("1 database load");
            assertThat(run(page, "#twice")).contains("Sold once");
            assertThat(run(page, "#restart")).contains("The holder kept its lock", "1 sold of 1");
            assertThat(run(page, "#stall")).contains("The late write was refused", "1 sold of 1");
        }
    }

    private static String run(Page page, String panel) {
        page.click(panel + " button");
        return page.awaitResult(panel);
    }
}
