package graphon.numerics.deconvolution;

import org.ejml.simple.SimpleMatrix;

/** A Gaussian likelihood of the coefficients θ: exp((θᵀ·moment - θᵀ·gram·θ / 2) / variance). */
interface Likelihood {
    SimpleMatrix gram();

    /** The moment. It may hold a small correction that is worked out at the latest θ. */
    SimpleMatrix moment(SimpleMatrix theta);

    /** The variance of a unit step's noise, if θ is right. */
    double variance(SimpleMatrix theta);
}
