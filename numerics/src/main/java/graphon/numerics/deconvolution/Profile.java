package graphon.numerics.deconvolution;

import java.util.List;
import org.ejml.simple.SimpleMatrix;

/** A linear family of graphons, G(u, v) = Σ g_l B_l(u, v), with what is believed of g before any data. */
interface Profile {
    int count();

    /** Each B_l, for a particle at place u on which one at place v acts. */
    double[] values(double u, double v);

    List<Prior> priors();

    /** A few unlike graphons, from the best of which a fit starts. */
    List<SimpleMatrix> starts();

    /**
     * A Gaussian belief: g = Σ z_k columns_k with z standard normal, up to scale.
     *
     * @param logWeight its share of the belief among its rivals
     */
    record Prior(double[][] columns, double logWeight) {}
}
