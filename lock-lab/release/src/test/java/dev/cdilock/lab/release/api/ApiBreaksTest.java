package dev.cdilock.lab.release.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.release.Build;
import dev.cdilock.lab.release.api.ApiBreaks.Break;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of the API check, each on a small API that is compiled before and after one change. */
class ApiBreaksTest {
    private static final Set<String> NOT_FOR_USERS = Set.of("shop.Api$Ours", "shop.Api$OursToo");

    @TempDir
    Path temp;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            interface Ours {}                                   | interface Ours { void a(); }
            interface Ours {} interface OursToo extends Ours {} | interface Ours { void a(); } interface OursToo extends Ours {}
            interface Ours {} final class C implements Ours {}  | interface Ours { void a(); } final class C implements Ours { public void a() {} }
            interface Theirs {}                                 | interface Theirs { default void a() {} }
            record R(int a) {}                                  | record R(int a) { public int twice() { return 2 * a; } }
            class C {}                                          | class C {} interface New { void a(); } record R(int a) {}
            """)
    void anAdditionThatNoOlderProgramNoticesPasses(String before, String after) throws IOException {
        assertThat(breaks(before, after)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            METHOD_ADDED_TO_INTERFACE           | interface Theirs {}                    | interface Theirs { void a(); }
            METHOD_ADDED_TO_INTERFACE           | interface Ours {} interface Theirs {}  | interface Ours {} interface Theirs extends Ours { void a(); }
            ADDED_IN_IMPLEMENTED_INTERFACE      | interface Theirs {}                    | interface Theirs extends Runnable {}
            METHOD_NOW_ABSTRACT                 | interface T { default void a() {} }    | interface T { void a(); }
            METHOD_REMOVED                      | interface Ours { void a(); }           | interface Ours {}
            METHOD_NOW_THROWS_CHECKED_EXCEPTION | interface Ours { void a(); }           | interface Ours { void a() throws Exception; }
            GENERICS_CHANGED                    | interface Ours { List<Long> a(); }     | interface Ours { List<String> a(); }
            GENERICS_CHANGED                    | interface Ours { void a(List<Long> b); } | interface Ours { void a(List<String> b); }
            ADDED_TO                            | @interface A {}                        | @interface A { int a(); }
            ANNOTATION_MEMBER_ADDED             | @interface A {}                        | @interface A { int a() default 1; }
            ANNOTATION_DEFAULT_CHANGED          | @interface A { int a() default 1; }    | @interface A { int a(); }
            ANNOTATION_DEFAULT_CHANGED          | @interface A { int a() default 1; }    | @interface A { int a() default 2; }
            RECORD_COMPONENTS_CHANGED           | record R(int a) {}                     | record R(int a, int b) { public R(int a) { this(a, 0); } }
            CONSTRUCTOR_REMOVED                 | class C {}                             | class C { public C(int a) {} }
            CLASS_REMOVED                       | class C {}                             | class D {}
            """)
    void aChangeThatBreaksAnOlderProgramIsNamed(String change, String before, String after) throws IOException {
        assertThat(breaks(before, after)).anyMatch(found -> found.change().contains(change));
    }

    @Test
    void aBreakPassesWithItsStepAndExcusesNoOther() throws IOException {
        Changelog changelog = Changelog.since("", "| `Api.Ours.a()` is gone | Call `c()` |");

        assertThat(breaks("interface Ours { void a(); void b(); }", "interface Ours {}"))
                .hasSize(2)
                .filteredOn(found -> !changelog.givesTheStepFor(found.element()))
                .containsExactly(new Break("shop.Api$Ours.b()", "METHOD_REMOVED"));
    }

    private List<Break> breaks(String before, String after) throws IOException {
        return ApiBreaks.in(Japicmp.compare(compile("before", before), compile("after", after), temp), NOT_FOR_USERS);
    }

    private Build compile(String side, String types) throws IOException {
        Path folder = Files.createDirectory(temp.resolve(side));
        Path source = Files.writeString(
                folder.resolve("Api.java"), "package shop; import java.util.*; public interface Api {" + types + "}");
        String classes = folder.toString();
        int exitCode = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(System.out, System.err, "--release", "17", "-cp", classes, "-d", classes, source.toString());
        assertThat(exitCode).isZero();
        return new Build(folder, List.of(folder));
    }
}
