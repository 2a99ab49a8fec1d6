package dev.cdilock.sample.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.cdilock.sample.fixture.Answer;
import dev.cdilock.sample.fixture.Node;
import dev.cdilock.sample.fixture.Sample;
import dev.cdilock.sample.fixture.Sample.State;
import dev.cdilock.sample.fixture.SharedSample;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(SharedSample.class)
@Tag("wide")
class BadBodiesIT {
    private final Sample sample;

    BadBodiesIT(Sample sample) {
        this.sample = sample;
    }

    static Stream<Arguments> orders() {
        return Stream.of(
                arguments("", "body|JSON"),
                arguments("{", "well-formed"),
                arguments("{\"quantity\":1} x", "well-formed"),
                arguments("{\"quantity\":1}{\"quantity\":1}", "well-formed"),
                arguments("null", "JSON object"),
                arguments("[1]", "JSON object"),
                arguments("[".repeat(8000) + "]".repeat(8000), "JSON"),
                arguments("{}", "quantity must be a whole number"),
                arguments("{\"quantity\":null}", "quantity must be a whole number"),
                arguments("{\"quantity\":1.5}", "quantity must be a whole number"),
                arguments("{\"quantity\":1e-999999999}", "quantity must be a whole number"),
                arguments("{\"quantity\":\"2\"}", "quantity must be a whole number"),
                arguments("{\"quantity\":true}", "quantity must be a whole number"),
                arguments("{\"quantity\":0}", "quantity must be greater"),
                arguments("{\"quantity\":-1}", "quantity must be greater"),
                arguments("{\"quantity\":1001}", "quantity must be less"),
                arguments("{\"quantity\":4294967297}", "quantity is out of range"),
                arguments("{\"quantity\":18446744073709551617}", "quantity is out of range"),
                arguments("{\"quantity\":1e999999999}", "quantity is out of range"),
                arguments("{\"quantity\":1e99999999999}", "JSON"),
                arguments("{\"quantity\":" + "9".repeat(5000) + "}", "JSON|out of range"),
                arguments("{\"quantity\":1" + " ".repeat(20_000) + "}", "at most 16384 bytes"));
    }

    static Stream<Arguments> dishes() {
        return Stream.of(
                arguments("", "body|JSON"),
                arguments("{\"stock\":1}", "name must be a string"),
                arguments("{\"name\":7,\"stock\":1}", "name must be a string"),
                arguments("{\"name\":\" \",\"stock\":1}", "name must not be blank"),
                arguments("{\"name\":\"" + "x".repeat(101) + "\",\"stock\":1}", "at most 100 characters"),
                arguments("{\"name\":\"a\\u0000b\",\"stock\":1}", "printable"),
                arguments("{\"name\":\"a\\ud800b\",\"stock\":1}", "printable"),
                arguments("{\"name\":\"x\"}", "stock must be a whole number"),
                arguments("{\"name\":\"x\",\"stock\":0.5}", "stock must be a whole number"),
                arguments("{\"name\":\"x\",\"stock\":-1}", "stock must be greater"),
                arguments("{\"name\":\"x\",\"stock\":2147483648}", "stock is out of range"));
    }

    static Stream<Arguments> baskets() {
        String line = "{\"dishId\":ID,\"quantity\":1}";
        return Stream.of(
                arguments("", "body|JSON"),
                arguments("{}", "lines must be an array"),
                arguments("{\"lines\":[]}", "1 to 50"),
                arguments("{\"lines\":[" + (line + ",").repeat(50) + line + "]}", "1 to 50"),
                arguments("{\"lines\":[" + line + ",null]}", "JSON object"),
                arguments("{\"lines\":[" + line + ",{\"quantity\":1}]}", "dishId must be a whole number"),
                arguments("{\"lines\":[" + line + ",{\"dishId\":ID,\"quantity\":-1}]}", "quantity must be greater"));
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource("orders")
    void aBadOrderIsRefusedWithItsCause(String body, String cause) {
        assertRefused("POST", "/api/dishes/ID/orders", body, cause);
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource("dishes")
    void aBadDishIsRefusedWithItsCause(String body, String cause) {
        assertRefused("PUT", "/api/dishes/ID", body, cause);
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource("baskets")
    void aBadBasketIsRefusedWithItsCause(String body, String cause) {
        assertRefused("POST", "/api/orders", body, cause);
    }

    @Test
    void aBodyThatIsMissingNotUtf8OrNotJsonIsRefused() {
        long dish = sample.newDish(5);
        Node node = sample.node(0);
        String path = "/api/dishes/" + dish;
        byte[] latin1 = "{\"name\":\"Crème\",\"stock\":1}".getBytes(StandardCharsets.ISO_8859_1);

        node.send(node.request(path + "/orders").POST(BodyPublishers.noBody())).problem(400);
        node.send(node.request(path).header("Content-Type", "application/json").PUT(BodyPublishers.ofByteArray(latin1)))
                .problem(400);
        node.send(node.request(path + "/orders")
                        .header("Content-Type", "text/plain")
                        .POST(BodyPublishers.ofString("{\"quantity\":1}")))
                .problem(415);

        assertThat(sample.state(dish)).isEqualTo(new State(5, 0, 5));
    }

    @ParameterizedTest
    @ValueSource(longs = {0, -1, 1L << 53})
    void noDishIsCreatedUnderAnIdOutOfRange(long id) {
        assertThat(sample.node(0)
                        .send("PUT", "/api/dishes/" + id, "{\"name\":\"x\",\"stock\":1}")
                        .problem(400))
                .startsWith("id must be");
        sample.node(0).get("/api/dishes/" + id).problem(404);
    }

    private void assertRefused(String method, String path, String body, String cause) {
        long dish = sample.newDish(5);

        Answer answer = sample.node(0).send(method, path.replace("ID", "" + dish), body.replace("ID", "" + dish));

        assertThat(answer.problem(400)).containsPattern(cause);
        assertThat(sample.state(dish)).isEqualTo(new State(5, 0, 5));
    }
}
