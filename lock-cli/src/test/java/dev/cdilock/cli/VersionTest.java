package dev.cdilock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.cli.Finding.Status;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionTest {
    @ParameterizedTest
    @CsvSource({"3.2.100, FAIL", "4.0.14, FAIL", "5.0.0, WARN", "6.0.20, WARN", "6.2.0, OK", "8.2.1, OK", "10.0.0, OK"})
    void aRedisThatCannotRunTheScriptsIsUnfit(String version, Status status) {
        assertThat(PrimaryCheck.statusOf(version)).isEqualTo(status);
    }
}
