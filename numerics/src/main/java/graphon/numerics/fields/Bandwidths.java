package graphon.numerics.fields;

import graphon.numerics.InputException;

/** Half-widths of the kernels in time, label and state, in the user's units. */
public record Bandwidths(double time, double label, double state) {
    public Bandwidths {
        if (!(time > 0 && label > 0 && state > 0) || !Double.isFinite(time + label + state)) {
            throw new InputException("Bandwidths must be above zero.");
        }
    }
}
