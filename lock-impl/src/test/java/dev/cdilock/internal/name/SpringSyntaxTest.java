package dev.cdilock.internal.name;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpringSyntaxTest {
    record Booking(long id, boolean paid) {}

    interface Rooms {
        void book(String hotel, Booking book);
    }

    private static final Method BOOK = TemplateTest.method(Rooms.class, "book");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            "#hotel"                            | {hotel}
            room:#p0                            | room:{0}
            room#hotel                          | room{hotel}
            'room:' + #hotel                    | room:{hotel}
            "#hotel+':'+#a1.id"                 | {hotel}:{1.id}
            "#root.args[0]"                     | {0}
            b:#book.getId():#book.isPaid()      | b:{book.id}:{book.paid}
            "#book.id().toString()"             | {book.id}
            {hotel}:#book.id                    | {hotel}:{book.id}
            "'$1:' + #hotel"                    | $1:{hotel}
            """)
    void springsWaysToNameAnArgumentGetTheRightSpelling(String written, String meant) {
        assertThat(SpringSyntax.meant(written, BOOK)).contains(meant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"room:{hotel}", "room #{hotel}", "com.shop.Rooms#book", "chat:#general", "#1", "#p2", "#"})
    void otherUsesOfTheSignAreLeftAlone(String written) {
        assertThat(SpringSyntax.meant(written, BOOK)).isEmpty();
    }

    @Test
    void aClassWithoutParameterNamesIsToldThePosition() throws Exception {
        Method withoutNames = String.class.getMethod("concat", String.class);
        assertThat(SpringSyntax.meant("room:#hotel", withoutNames)).contains("room:{0}");
        assertThat(SpringSyntax.meant("com.shop.Rooms#other", withoutNames)).isEmpty();
    }
}
