package dev.cdilock.sample.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.cdilock.sample.fixture.Node;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.By;

@Tag("wide")
@ExtendWith(SharedShop.class)
class ForeignPageIT {
    private final Shop shop;
    private final Node node;
    private final String restart;

    ForeignPageIT(Shop shop) {
        this.shop = shop;
        node = shop.node(1);
        restart = "/api/demo/faults/" + node.demoDish(1) + "/restart";
    }

    /** It is Payara that forbids the frame. */
    @Test
    void anotherSitesPageCanNeitherRestartRedisNorFrameTheButton() throws IOException {
        String run = shop.redisRun();
        HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write(("<html><iframe src='" + node.url() + "/'></iframe>").getBytes(StandardCharsets.UTF_8));
            }
        });
        site.start();
        Page page = shop.page(Browser.Brand.CHROMIUM);
        try {
            page.driver().get("http://127.0.0.1:" + site.getAddress().getPort() + "/");

            Object outcomes = page.script("""
                    return Promise.allSettled([
                      fetch(arguments[0], { method: 'POST', mode: 'no-cors' }),
                      fetch(arguments[0], { method: 'POST', headers: { 'Sample-Page': 'yes' } }),
                    ]).then(all => all.map(each => each.status))""", node.url() + restart);

            assertThat(outcomes)
                    .as("the first is sent, and the second fails its preflight")
                    .isEqualTo(List.of("fulfilled", "rejected"));
            assertThat(shop.redisRun()).isEqualTo(run);
            assertThat(page.driver().switchTo().frame(0).findElements(By.id("restart")))
                    .isEmpty();
        } finally {
            page.driver().switchTo().defaultContent();
            site.stop(0);
        }
    }

    @Test
    void aSiteWhoseNameLeadsToThisMachineCannotRestartRedis() throws IOException {
        String run = shop.redisRun();
        String site = "shop.example:" + node.url().getPort();

        int status = node.postWithOnly(restart, "Host: " + site, "Origin: http://" + site, "Sample-Page: yes");

        assertThat(status).isEqualTo(403);
        assertThat(shop.redisRun()).isEqualTo(run);
    }
}
