package graphon.protocol.table;

import java.util.List;

/** A cursor over rows of data under a header, in whatever format they were written. */
public interface Table {
    /** The names of the columns. More may be added at the end as rows are read. */
    List<String> header();

    /** Refilled by {@link #advance}. */
    Row row();

    boolean advance();

    /** Whether a row names its own cells, so that an empty one is a name that it lacks. */
    default boolean isSparse() {
        return false;
    }
}
