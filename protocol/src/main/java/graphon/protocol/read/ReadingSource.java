package graphon.protocol.read;

import graphon.numerics.intake.Readings;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;

/** An input as batches of readings, in the order in which it has them. Closing it leaves its bytes open. */
public interface ReadingSource extends Iterator<Readings>, Closeable {
    Account account();

    Damage damage();

    /** The options with which a sequel to this input is read alike. */
    ReadOptions settled();

    default Dialect dialect() {
        ReadOptions settled = settled();
        return new Dialect(
                account(), settled.timing().unit(), settled.timing().order(), settled.labelUnit(), settled.dimension());
    }

    @Override
    default void close() throws IOException {}
}
