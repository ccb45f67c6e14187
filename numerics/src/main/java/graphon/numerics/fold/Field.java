package graphon.numerics.fold;

/** Gives the row (see {@link Grid}) that a particle would have in one frame. One thread uses a field. */
sealed interface Field permits PairField, MeshField {
    /** Writes one row for each axis, for the state {@code states[offset ...]}. The rate column is left at zero. */
    void rows(double place, double[] states, int offset, float[][] out);
}
