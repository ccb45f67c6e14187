package graphon.protocol.table;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.StandardCharsets;

/** Ends a quoted cell at the end of its line, so that one stray quote cannot swallow the rows that follow it. */
final class ClosedQuotes extends InputStream {
    private final PushbackInputStream bytes;
    private final byte separator;
    private long headerLines;
    private byte previous = '\n';
    private boolean begun;
    private boolean wide;
    private boolean quoted;
    private boolean justClosed;

    /** A header's cell may have several lines, so the first lines are left as they are. */
    ClosedQuotes(InputStream source, char separator, long headerLines) {
        bytes = new PushbackInputStream(source, 1 << 13);
        this.separator = (byte) separator;
        this.headerLines = headerLines;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = bytes.read(buffer, offset, Math.min(length, 1 << 13));
        wide |= count > 0 && !begun && isWide(buffer[offset]);
        begun = true;
        if (wide) {
            return count;
        }
        if (count > 0 && headerLines == 0 && !quoted && !hasQuote(buffer, offset, count)) {
            previous = buffer[offset + count - 1];
            justClosed = false;
            return count;
        }
        for (int at = offset; at < offset + count; at++) {
            byte next = buffer[at];
            boolean lineEnd = next == '\r' || (next == '\n' && previous != '\r');
            if (headerLines > 0) {
                headerLines -= lineEnd ? 1 : 0;
            } else if (quoted && lineEnd) {
                bytes.unread(buffer, at, offset + count - at);
                buffer[at] = '"';
                quoted = false;
                return at - offset + 1;
            } else {
                boolean closes = quoted && next == '"';
                boolean cellStart = previous == separator || previous == '\n' || previous == '\r';
                quoted = !closes && (quoted || (next == '"' && (cellStart || justClosed)));
                justClosed = closes;
            }
            previous = next;
        }
        return count;
    }

    /** UTF-16 and UTF-32 begin with a byte that no text in UTF-8 has, and are left as they are. */
    static boolean isWide(byte first) {
        return first == 0 || (first & 0xfe) == 0xfe;
    }

    /** Through a string, whose search is vectorised. */
    private static boolean hasQuote(byte[] buffer, int offset, int count) {
        return new String(buffer, offset, count, StandardCharsets.ISO_8859_1).indexOf('"') >= 0;
    }
}
