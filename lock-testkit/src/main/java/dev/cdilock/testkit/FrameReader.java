package dev.cdilock.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into RESP2 or RESP3 messages. */
final class FrameReader {
    private final InputStream in;
    private byte[] buffer = new byte[16 * 1024];
    private int frameStart;
    private int position;
    private int end;

    FrameReader(InputStream in) {
        this.in = in;
    }

    /** Blocks for the next message, or throws {@link EOFException}. */
    Frame read() throws IOException {
        frameStart = position;
        Object value = value();
        return new Frame(Arrays.copyOfRange(buffer, frameStart, position), value);
    }

    /** Tells whether the next message has begun to arrive. */
    boolean hasMore() {
        return position < end;
    }

    private @Nullable Object value() throws IOException {
        require(1);
        byte type = buffer[position++];
        return switch (type) {
            case '+', '-', ',', '#', '(' -> line();
            case ':' -> Long.valueOf(line());
            case '$', '=', '!' -> text(Integer.parseInt(line()));
            case '*', '~', '>' -> list(Integer.parseInt(line()));
            case '%' -> list(2 * Integer.parseInt(line()));
            case '_' -> {
                line();
                yield null;
            }
            default -> throw new IOException("Not RESP: a message starts with byte " + type);
        };
    }

    private @Nullable List<@Nullable Object> list(int size) throws IOException {
        if (size < 0) {
            return null;
        }
        List<@Nullable Object> list = new ArrayList<>();
        while (list.size() < size) {
            list.add(value());
        }
        return list;
    }

    private String line() throws IOException {
        int length = 0;
        require(2);
        while (buffer[position + length] != '\r') {
            require(++length + 2);
        }
        return take(length);
    }

    private @Nullable String text(int length) throws IOException {
        if (length < 0) {
            return null;
        }
        require(length + 2);
        return take(length);
    }

    private String take(int length) {
        String text = new String(buffer, position, length, UTF_8);
        position += length + 2;
        return text;
    }

    private void require(int count) throws IOException {
        while (end - position < count) {
            System.arraycopy(buffer, frameStart, buffer, 0, end - frameStart);
            position -= frameStart;
            end -= frameStart;
            frameStart = 0;
            if (end == buffer.length) {
                buffer = Arrays.copyOf(buffer, 2 * end);
            }
            int read = in.read(buffer, end, buffer.length - end);
            if (read < 0) {
                throw new EOFException("The connection was closed");
            }
            end += read;
        }
    }
}
