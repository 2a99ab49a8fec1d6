package dev.cdilock.sample.stock;

import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Size;
import java.util.List;

/** An order of several dishes, sold all or nothing. */
public record Basket(
        @Size(min = 1, max = 50, message = "must have 1 to 50 entries")
        List<@Valid Line> lines) {

    public record Line(long dishId, @Min(1) @Max(1000) int quantity) {}

    /** The getter behind the template {@code {basket.dishIds}}. */
    public List<Long> getDishIds() {
        return lines.stream().map(Line::dishId).toList();
    }
}
