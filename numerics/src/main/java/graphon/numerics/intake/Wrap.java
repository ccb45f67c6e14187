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
}
