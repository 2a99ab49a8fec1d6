package dev.cdilock.lab.history.journal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedFilesTest {
    private static final String NAME = Names.ALL.get(0);

    @TempDir
    Path folder;

    @Test
    void aReaderSeesAGrantThatIsStillOpen() {
        Terms terms = new Terms(Style.MIN_HOLD, 3, 2, 500, 40);
        Journal.Row row = new Journal(folder, "a").granted(NAME, terms, 77, 10, 20);
        Journal reader = new Journal(folder, "a");
        assertThat(reader.grants()).containsExactly(new Grant("a", NAME, terms, 77, 10, 20, Grant.NEVER, 0));
        row.validAt(30);
        row.filled(4);
        assertThat(reader.grants()).containsExactly(new Grant("a", NAME, terms, 77, 10, 20, 30, 4));
    }

    @Test
    void aReadRaisesTheFenceAgainstAStalledWriter() {
        FencedRegister stalled = new FencedRegister(folder);
        FencedRegister next = new FencedRegister(folder);
        assertThat(stalled.read(NAME, 1)).hasValue(0);
        assertThat(next.read(NAME, 2)).hasValue(0);
        assertThat(stalled.write(NAME, 1, 1)).isFalse();
        assertThat(next.write(NAME, 2, 1)).isTrue();
        assertThat(stalled.read(NAME, 1)).isEmpty();
        assertThat(stalled.writes(NAME)).containsExactly(new Write(2, 1));
        assertThat(stalled.writes(Names.ALL.get(1))).isEmpty();
    }

    @Test
    void twoHoldersOfOneTokenLoseAnUpdateAndTheRegisterShowsIt() {
        FencedRegister register = new FencedRegister(folder);
        long first = register.read(NAME, 1).orElseThrow();
        long second = register.read(NAME, 1).orElseThrow();
        register.write(NAME, 1, first + 1);
        register.write(NAME, 1, second + 1);
        assertThat(register.writes(NAME)).containsExactly(new Write(1, 1), new Write(1, 1));
    }
}
