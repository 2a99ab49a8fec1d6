package dev.cdilock.testkit;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A Quarkus test whose application has not been given the kit's Redis. */
@QuarkusTest
class QuarkusRefusalTest {
    private ExtensionContext context;

    @RegisterExtension
    final BeforeEachCallback keepsTheContext = given -> context = given;

    @Test
    void anExtensionThatWouldBeIgnoredIsRefusedWithTheFix() {
        assertThatThrownBy(() -> new LockTestExtension().beforeEach(context))
                .hasMessageContaining("dev.cdilock:lock-quarkus");
    }

    @Test
    void theFaultsOfLocksThatTheTestMadeItselfAreLeftAlone() {
        LockTestExtension faults = LockTestExtension.inMemory(InMemoryLocks.create());

        assertThatCode(() -> faults.beforeEach(context)).doesNotThrowAnyException();
    }

    @Nested
    class InANestedClass {
        @Test
        void aStoreInMemoryThatNoNodeWouldUseIsRefused() {
            assertThatThrownBy(() -> LockTestExtension.inMemory().beforeEach(context))
                    .hasMessageContaining("not inMemory()");
        }
    }
}
