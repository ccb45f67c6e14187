package graphon.protocol.table;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;

/**
 * A window on a text in which a line's end is one byte. {@code bytes[position .. end)} are whole lines, each with its line
 * end, so whoever scans them needs no other bound.
 */
final class Lines {
    private static final int WINDOW = 1 << 17;

    /** No character takes more than three bytes for each of Java's. */
    private static final int LONGEST = 3 * Row.LONGEST;

    /** So that {@link NumberForm} can read a whole number from any byte of a line. */
    private static final int SLACK = 3 * Long.BYTES;

    private final InputStream rest;
    private byte[] bytes;
    private int position;
    private int end;
    private int filled;
    private long passed;
    private boolean ended;

    /** The text begins with {@code head}, which is kept. */
    Lines(byte[] head, InputStream rest) {
        this.rest = rest;
        bytes = Arrays.copyOf(head, head.length + 1 + SLACK);
        filled = head.length;
        findEnd(0);
    }

    byte[] bytes() {
        return bytes;
    }

    int position() {
        return position;
    }

    int end() {
        return end;
    }

    /** How many lines lie before the position. */
    long passed() {
        return passed;
    }

    /** Moves on by some lines, to where the next begins. */
    void pass(int lines, int next) {
        passed += lines;
        position = next;
    }

    /** Whether there is another line. The window may move. */
    boolean hasMore() {
        try {
            while (position == end && !ended) {
                readMore();
            }
            return position < end;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Passes the window's next lines, of about so many bytes, and gives them to be read before it moves. */
    InputStream take(int length) {
        int from = position;
        int at = from;
        int lines = 0;
        for (boolean enough = false; !enough && at < end; at++) {
            if (bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n')) {
                lines++;
                enough = at - from >= length;
            }
        }
        pass(lines, at);
        return new ByteArrayInputStream(bytes, from, at - from);
    }

    private void readMore() throws IOException {
        if (position > 0) {
            filled -= position;
            System.arraycopy(bytes, position, bytes, 0, filled);
            position = 0;
            end = 0;
        }
        if (filled > LONGEST) {
            throw new Row.TooLarge(passed + 1);
        }
        if (bytes.length < Math.max(WINDOW, filled + WINDOW / 2)) {
            bytes = Arrays.copyOf(bytes, Math.clamp(2L * bytes.length, WINDOW, LONGEST + WINDOW));
        }
        int known = filled;
        int count = rest.read(bytes, filled, bytes.length - filled - SLACK);
        ended = count < 0;
        filled += Math.max(0, count);
        if (ended && filled > 0) {
            bytes[filled++] = '\n';
        }
        findEnd(Math.max(0, known - 1));
    }

    /** A return at the very end may be half of a line end. */
    private void findEnd(int from) {
        for (int at = filled - 1; at >= from && end == position; at--) {
            if (bytes[at] == '\n' || (bytes[at] == '\r' && at < filled - 1)) {
                end = at + 1;
            }
        }
    }
}
