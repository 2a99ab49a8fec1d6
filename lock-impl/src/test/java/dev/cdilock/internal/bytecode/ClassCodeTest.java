package dev.cdilock.internal.bytecode;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassCodeTest {
    public static class Sample {
        public void start(List<String> names) {
            names.forEach(name -> helper(name));
        }

        private void helper(String name) {
            System.out.println(name.strip());
        }

        public void passOn(long kept, int changed, boolean flag) {
            long copy = kept;
            if (flag) {
                changed++;
            }
            take(copy, changed, "text");
        }

        public void take(long first, int second, String third) {}
    }

    @Test
    void callsAreFoundThroughLambdasAndPrivateMethods() {
        assertThat(new ClassCode(Sample.class).callsReachedFrom(method(Sample.class, "start")))
                .extracting(call -> call.owner() + "#" + call.name())
                .contains("java.util.List#forEach", "java.lang.String#strip");
    }

    @Test
    void aValueIsKnownOnlyIfItIsTheSameOnEveryPath() {
        Body body = new ClassCode(Sample.class).bodyOf(method(Sample.class, "passOn"));

        assertThat(body.calls().get(0).operands())
                .containsExactly(new Value.Operand(0), new Value.Operand(1), Value.UNKNOWN, new Value.Constant("text"));
    }

    @ParameterizedTest
    @ValueSource(classes = {Math.class, StrictMath.class, BigDecimal.class, Arrays.class, Pattern.class, Long.class})
    void theInstructionsOfTheJdksOwnClassesAreUnderstood(Class<?> type) {
        assertThat(ClassFile.read(type)).hasSizeGreaterThan(type.getDeclaredMethods().length);
    }

    @Test
    void aClassFileOfAFutureVersionIsRead() throws IOException {
        Class<?> type = servedAs(bytes -> ByteBuffer.wrap(bytes).putInt(4, 200).array());

        assertThat(new ClassCode(type).callsReachedFrom(method(type, "start"))).isNotEmpty();
    }

    @Test
    void bytesThatMakeNoSenseHaveNoCalls() throws IOException {
        Class<?> type = servedAs(bytes -> Arrays.copyOf(bytes, bytes.length / 2));

        assertThat(new ClassCode(type).callsReachedFrom(method(type, "start"))).isEmpty();
    }

    /** Loads the sample again, from a loader that shows other bytes than it has defined. */
    private static Class<?> servedAs(UnaryOperator<byte[]> change) throws IOException {
        byte[] bytes;
        try (InputStream in = Sample.class.getResourceAsStream("ClassCodeTest$Sample.class")) {
            bytes = in.readAllBytes();
        }
        return new ClassLoader(null) {
            final Class<?> defined = defineClass(Sample.class.getName(), bytes, 0, bytes.length);

            @Override
            public InputStream getResourceAsStream(String name) {
                return new ByteArrayInputStream(change.apply(bytes.clone()));
            }
        }.defined;
    }

    private static Method method(Class<?> type, String name) {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
