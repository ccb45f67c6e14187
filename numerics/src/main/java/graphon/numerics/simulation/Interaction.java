package graphon.numerics.simulation;

import graphon.numerics.Interval;

/** The sums over the other particles in a simulation's drift. */
sealed interface Interaction permits AllPairs, RandomEdges, MeshInteraction {
    /** (1/n) Σ_j G_ij for each particle. */
    double[] degrees();

    /** Adds (1/n) Σ_j G_ij F(X_i - X_j) to each particle's drift. No coordinate is outside the range. */
    void addTo(double[] drift, double[] states, Interval range);
}
