package dev.cdilock.internal.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TimerHeapTest {
    @Test
    void theFirstIsTheEarliestAndOfThoseTheOneThatWasPutFirst() {
        Random random = new Random(1);
        TimerHeap<TimerHeap.Slot> heap = new TimerHeap<>();
        List<TimerHeap.Slot> all =
                Stream.generate(TimerHeap.Slot::new).limit(300).toList();
        List<TimerHeap.Slot> model = new ArrayList<>();
        for (int step = 0; step < 30_000; step++) {
            TimerHeap.Slot slot = step % 5 == 0 && !model.isEmpty() ? model.get(0) : all.get(random.nextInt(300));
            model.remove(slot);
            if (random.nextInt(3) == 0) {
                heap.remove(slot);
            } else {
                heap.put(slot, step / 100 + random.nextInt(20));
                model.add(slot);
                model.sort(Comparator.comparingLong(TimerHeap.Slot::instant));
            }
            assertThat(heap.size()).isEqualTo(model.size());
            if (!model.isEmpty()) {
                assertThat(heap.get(0)).isSameAs(model.get(0));
            }
        }
    }
}
