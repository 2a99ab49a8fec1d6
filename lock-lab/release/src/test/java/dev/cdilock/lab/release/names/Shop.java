package dev.cdilock.lab.release.names;

import static java.lang.annotation.RetentionPolicy.RUNTIME;

import dev.cdilock.LockListener;
import dev.cdilock.LockUse;
import dev.cdilock.Locked;
import dev.cdilock.Locks;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Stereotype;
import jakarta.enterprise.inject.Typed;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.lang.annotation.Retention;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Calls each kind of locked method, and notes the lock that it took. The pinned names contain this class's name. */
@Singleton
class Shop implements LockListener {
    private final List<String> notes = new ArrayList<>();
    private List<String> asked = List.of();

    @Inject
    Instance<Object> beans;

    List<String> lockNames() {
        Reports reports = beans.select(Reports.class).get();
        note("a method", reports::nightly);
        note("an overload", () -> reports.nightly(1));
        note("an inherited method", beans.select(LateReports.class).get()::nightly);
        note("a class", beans.select(Till.class).get()::open);
        note("a subclass", beans.select(SecondTill.class).get()::open);
        note("a stereotype", beans.select(Oven.class).get()::heat);
        note("a template", () -> reports.of(7, "a:b", DayOfWeek.MONDAY, new UUID(1, 2)));
        note("a template on a list", () -> reports.ofAll(List.of(2L, 1L)));
        note(
                "a literal",
                () -> beans.select(Locks.class)
                        .get()
                        .named("dish:{1}")
                        .acquire()
                        .close());
        return notes;
    }

    @Override
    public void waiting(LockUse use) {
        asked = use.names();
    }

    private void note(String kind, Runnable call) {
        asked = List.of();
        call.run();
        notes.add(kind + ": " + String.join(" ", asked));
    }

    @Dependent
    static class Reports {
        @Locked
        public void nightly() {}

        @Locked
        public void nightly(int day) {}

        @Locked("report:{0}:{1}:{2}:{3}")
        public void of(long number, String text, DayOfWeek day, UUID id) {}

        @Locked("report:{0}")
        public void ofAll(List<Long> numbers) {}
    }

    @Dependent
    @Typed(LateReports.class)
    static class LateReports extends Reports {}

    @Dependent
    @Locked
    static class Till {
        public void open() {}
    }

    @Dependent
    @Typed(SecondTill.class)
    static class SecondTill extends Till {}

    @Stereotype
    @Locked
    @Retention(RUNTIME)
    @interface OneAtATime {}

    @Dependent
    @OneAtATime
    static class Oven {
        public void heat() {}
    }
}
