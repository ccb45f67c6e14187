package graphon.numerics.intake;

/** How a state wraps along each axis. A period of zero means that it does not. */
public record Wrap(double period) {
    public boolean wraps() {
        return period > 0;
    }

    /** The state within [0, period]. */
    public double state(double state) {
        return wraps() ? state - period * Math.floor(state / period) : state;
    }

    /** The shorter way to make a move. */
    public double move(double move) {
        return wraps() ? move - period * Math.rint(move / period) : move;
    }

    /** From the state {@code known[from ...]} to {@code states[offset ...]}: along one axis, on average. */
    double squaredDistance(double[] known, int from, double[] states, int offset, int dimension) {
        // A loop costs more than its one turn, where the state has one dimension.
        double move = move(states[offset] - known[from]);
        double square = move * move;
        for (int axis = 1; axis < dimension; axis++) {
            move = move(states[offset + axis] - known[from + axis]);
            square += move * move;
        }
        return dimension == 1 ? square : square / dimension;
    }
}
