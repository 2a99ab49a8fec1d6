package dev.cdilock.sample.web;

import jakarta.json.JsonArray;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.ws.rs.BadRequestException;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;

/** A JSON object whose fields must be present and of the type asked for. */
record Fields(JsonObject json) {
    static Fields of(JsonValue value, String what) {
        if (value instanceof JsonObject json) {
            return new Fields(json);
        }
        throw new BadRequestException(what + " must be a JSON object.");
    }

    String text(String name) {
        if (json.get(name) instanceof JsonString text) {
            return text.getString();
        }
        throw new BadRequestException(name + " must be a string.");
    }

    int integer(String name) {
        return whole(name, BigDecimal::intValueExact);
    }

    long id(String name) {
        return whole(name, BigDecimal::longValueExact);
    }

    <T> List<T> list(String name, Function<Fields, T> element) {
        if (json.get(name) instanceof JsonArray array) {
            return array.stream()
                    .map(value -> element.apply(of(value, "Each of " + name)))
                    .toList();
        }
        throw new BadRequestException(name + " must be an array.");
    }

    private <T> T whole(String name, Function<BigDecimal, T> exactly) {
        try {
            if (json.get(name) instanceof JsonNumber number
                    && number.bigDecimalValue().stripTrailingZeros().scale() <= 0) {
                return exactly.apply(number.bigDecimalValue());
            }
        } catch (ArithmeticException e) {
            throw new BadRequestException(name + " is out of range.", e);
        }
        throw new BadRequestException(name + " must be a whole number.");
    }
}
