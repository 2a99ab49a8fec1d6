package dev.cdilock.lab.history.journal;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Atomic longs in a sparse file. Every process sees a store at once, and the kernel keeps it through a SIGKILL. */
public final class SharedLongs {
    private static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final int CAPACITY = 1 << 26;

    private final Path file;
    private final ByteBuffer memory;

    public SharedLongs(Path file) {
        this.file = file;
        try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
            memory = channel.map(FileChannel.MapMode.READ_WRITE, 0, (long) CAPACITY * Long.BYTES);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public long get(int index) {
        return (long) LONGS.getVolatile(memory, index * Long.BYTES);
    }

    void set(int index, long value) {
        LONGS.setVolatile(memory, index * Long.BYTES, value);
    }

    boolean compareAndSet(int index, long expected, long value) {
        return LONGS.compareAndSet(memory, index * Long.BYTES, expected, value);
    }

    /** Returns the value before. */
    public long increment(int index) {
        return (long) LONGS.getAndAdd(memory, index * Long.BYTES, 1L);
    }

    /** Reserves the next row of a table that starts at {@code first}, and returns the row's index. */
    int append(int rowCounter, int first, int rowSize) {
        long row = first + increment(rowCounter) * rowSize;
        if (row + rowSize > CAPACITY) {
            throw new IllegalStateException(file + " is full: split the run into several with different seeds");
        }
        return (int) row;
    }
}
