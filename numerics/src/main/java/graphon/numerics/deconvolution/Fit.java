package graphon.numerics.deconvolution;

import org.ejml.simple.SimpleMatrix;

/**
 * A fitted graphon and force.
 *
 * @param theta the coefficients of a row's columns
 * @param covariance of g and f together, with g's scale pinned
 * @param influence how g and f move with the likelihood's moment
 * @param information on g alone, the rest being unknown
 * @param variance of a unit step's noise
 */
record Fit(
        SimpleMatrix g,
        SimpleMatrix f,
        SimpleMatrix theta,
        SimpleMatrix covariance,
        SimpleMatrix influence,
        SimpleMatrix information,
        double variance) {}
