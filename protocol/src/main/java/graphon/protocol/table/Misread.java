package graphon.protocol.table;

import graphon.numerics.InputException;

/** A fault that shows the whole table to have been misunderstood, so that skipping its row would be no mend. */
final class Misread extends InputException {
    private static final long serialVersionUID = 1;

    Misread(InputException fault) {
        super(String.valueOf(fault.getMessage()));
    }
}
