package dev.cdilock.internal.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BlockNamesTest {
    private final BlockNames names = new BlockNames();

    @Test
    void aBlockKeepsTheNameOfItsFirstCall() {
        Runnable block = () -> {};

        assertThat(first(block)).isEqualTo("BlockNamesTest#first");
        assertThat(names.get(block.getClass())).isEqualTo("BlockNamesTest#first");
    }

    @Test
    void anAnonymousClassIsNamedLikeALambda() {
        assertThat(first(new Object() {})).isEqualTo("BlockNamesTest#first");
    }

    @Test
    void blocksBeyondTheLimitShareOneNameUnlessTheirsIsKnown() {
        Runnable early = () -> {};
        Runnable late = () -> {};
        String known = first(early);

        // Arrays of more and more dimensions are classes of as many names.
        List<String> given = Stream.<Class<?>>iterate(int.class, Class::arrayType)
                .limit(BlockNames.MOST + 20)
                .map(names::get)
                .toList();

        assertThat(given.stream().distinct()).hasSize(BlockNames.MOST).endsWith("other");
        assertThat(first(late)).isEqualTo(known);
    }

    private String first(Object block) {
        return names.get(block.getClass());
    }
}
