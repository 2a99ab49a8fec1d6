package dev.cdilock.sample.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cdilock.sample.stock.Basket;
import dev.cdilock.sample.web.DeliveryResource.Delivery;
import dev.cdilock.sample.web.DishResource.NewDish;
import dev.cdilock.sample.web.DishResource.NewOrder;
import jakarta.json.Json;
import jakarta.json.JsonValue;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParserFactory;
import jakarta.ws.rs.BadRequestException;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.MessageBodyReader;
import jakarta.ws.rs.ext.Provider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Reads bodies without JSON-B's conversions, which take {@code "2"} for 2. Bean Validation then checks the ranges. */
@Provider
@Consumes(MediaType.APPLICATION_JSON)
public class BodyReader implements MessageBodyReader<Record> {
    private static final int MAX_BYTES = 16_384;
    private static final JsonParserFactory PARSERS = Json.createParserFactory(Map.of());

    private static final Map<Class<?>, Function<Fields, Record>> BODIES = Map.of(
            NewDish.class, body -> new NewDish(body.text("name"), body.integer("stock")),
            NewOrder.class, body -> new NewOrder(body.integer("quantity")),
            Delivery.class, body -> new Delivery(body.text("note"), body.integer("quantity")),
            Basket.class, body -> new Basket(body.list("lines", BodyReader::line)));

    @Override
    public boolean isReadable(Class<?> type, Type generic, Annotation[] annotations, MediaType mediaType) {
        return BODIES.containsKey(type);
    }

    @Override
    public Record readFrom(
            Class<Record> type,
            Type generic,
            Annotation[] annotations,
            MediaType mediaType,
            MultivaluedMap<String, String> headers,
            InputStream body)
            throws IOException {
        byte[] bytes = body.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new BadRequestException("The body must have at most " + MAX_BYTES + " bytes.");
        }
        return Objects.requireNonNull(BODIES.get(type)).apply(Fields.of(parse(bytes), "The body"));
    }

    private static Basket.Line line(Fields line) {
        return new Basket.Line(line.id("dishId"), line.integer("quantity"));
    }

    private static JsonValue parse(byte[] bytes) {
        try (JsonParser parser =
                PARSERS.createParser(new InputStreamReader(new ByteArrayInputStream(bytes), UTF_8.newDecoder()))) {
            parser.next();
            JsonValue value = parser.getValue();
            if (!parser.hasNext()) {
                return value;
            }
            throw new IllegalArgumentException("more follows the first value");
        } catch (RuntimeException e) { // The parser's limits on depth and digits throw no common type.
            throw new BadRequestException("The body must be well-formed JSON in UTF-8.", e);
        }
    }
}
