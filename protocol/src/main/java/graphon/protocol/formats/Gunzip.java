package graphon.protocol.formats;

import graphon.numerics.InputException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.input.BoundedInputStream;

/** Unpacks gzip, and blames a broken or endless stream on the input. */
final class Gunzip extends org.apache.commons.io.input.ProxyInputStream {
    /** Tables shrink to a third or a tenth. Only endless repetition shrinks this much. */
    private static final int MOST_EXPANSION = 500;

    private static final long ALWAYS_ALLOWED = 1 << 28;

    private final BoundedInputStream packed;
    private long unpacked;

    Gunzip(InputStream source) throws IOException {
        this(BoundedInputStream.builder().setInputStream(source).get());
    }

    private Gunzip(BoundedInputStream packed) throws IOException {
        super(InputStream.nullInputStream());
        this.packed = packed;
        try {
            // Some Javas look for a further member only if bytes are said to be available, which a pipe may not say.
            in = new GZIPInputStream(
                    new FilterInputStream(packed) {
                        @Override
                        public int available() {
                            return 1;
                        }
                    },
                    1 << 16);
        } catch (IOException e) {
            handleIOException(e);
        }
    }

    @Override
    protected void afterRead(int count) {
        unpacked += Math.max(0, count);
        if (unpacked > ALWAYS_ALLOWED && unpacked > MOST_EXPANSION * packed.getCount()) {
            throw new InputException("It unpacks to more than " + MOST_EXPANSION
                    + " times its size, which is past the limit. Unpack it first if it is a real table.");
        }
    }

    @Override
    protected void handleIOException(IOException e) throws IOException {
        if (e instanceof ZipException || e instanceof java.io.EOFException) {
            throw new InputException("Its gzip stream is damaged or cut short. Pack or copy it again.", e);
        }
        throw e;
    }
}
