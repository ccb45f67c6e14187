package graphon.numerics.paper;

import graphon.numerics.InputException;
import graphon.numerics.fields.FieldGrid;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.DoubleUnaryOperator;
import org.jtransforms.fft.DoubleFFT_1D;
import org.jtransforms.fft.DoubleFFT_2D;
import org.visnow.jlargearrays.ConcurrencyUtils;

/**
 * Bayraktar and Zhou's graphon estimator (2.5), from density μ and drift β on a grid:
 *
 * <pre>
 *   𝒯f(w, ξ) = the Fourier transform in u and x of ∫ φ(t) f(t, u, x) dt
 *   A = 𝒯β / 𝒯μ  where |𝒯μ| > κ₁ and |w| ≤ r̃, else 0
 *   N(s) = the L² norm over ξ of A's inverse transform in w
 *   g(s) = N(s) / max(N(0), κ₂)
 * </pre>
 *
 * The fields are extended by zero beyond the grid's states and, on a line, its labels. Being a norm, it returns |g|.
 * Cost: two FFTs of the padded grid.
 */
public final class PaperGraphon {
    static {
        // The transforms are small, and the library's own pool of threads would outlive the program.
        ConcurrencyUtils.setNumberOfThreads(1);
    }

    private PaperGraphon() {}

    /**
     * Returns g at whole numbers of label cells. Times and labels must be the middles of even cells that cover their
     * ranges, and states even.
     */
    public static double[] of(FieldGrid fields, boolean ring, PaperParameters parameters) {
        int labels = fields.label().length;
        int rows = ring ? labels : 2 * labels;
        int columns = 2 * fields.state().length;
        double[] phi = centred(parameters.phi(), fields.time().length);
        double[][] density = transform(fields.density(), phi, rows, columns);
        double[][] drift = transform(fields.drift(), phi, rows, columns);

        double largest = 0;
        for (double[] row : density) {
            for (int k = 0; k < row.length; k += 2) {
                largest = Math.max(largest, Math.hypot(row[k], row[k + 1]));
            }
        }
        double[] norms = new double[ring ? labels / 2 + 1 : labels];
        DoubleFFT_1D alongLabels = new DoubleFFT_1D(rows);
        for (int re = 0, im = 1; re < 2 * columns; re += 2, im += 2) {
            double[] ratio = new double[2 * rows];
            for (int w = 0; w < rows; w++) {
                double size = Math.hypot(density[w][re], density[w][im]);
                double waves = Math.min(w, rows - w) * (double) labels / rows;
                if (size > parameters.spectrumFloor() * largest && waves <= parameters.frequency()) {
                    ratio[2 * w] = (drift[w][re] * density[w][re] + drift[w][im] * density[w][im]) / (size * size);
                    ratio[2 * w + 1] = (drift[w][im] * density[w][re] - drift[w][re] * density[w][im]) / (size * size);
                }
            }
            alongLabels.complexInverse(ratio, true);
            for (int lag = 0; lag < norms.length; lag++) {
                norms[lag] += ratio[2 * lag] * ratio[2 * lag] + ratio[2 * lag + 1] * ratio[2 * lag + 1];
            }
        }
        double[] n = Arrays.stream(norms).map(Math::sqrt).toArray();
        double scale =
                Math.max(n[0], parameters.normFloor() * Arrays.stream(n).max().orElseThrow());
        return Arrays.stream(n).map(norm -> scale > 0 ? norm / scale : 0).toArray();
    }

    private static double[] centred(DoubleUnaryOperator phi, int times) {
        double[] values = new double[times];
        Arrays.setAll(values, k -> phi.applyAsDouble((k + 0.5) / times));
        DoubleSummaryStatistics summary = Arrays.stream(values).summaryStatistics();
        if (!(summary.getMax() > summary.getMin()) || !Double.isFinite(summary.getSum())) {
            throw new InputException("The paper's phi must be finite on [0, 1], and not constant.");
        }
        return Arrays.stream(values).map(value -> value - summary.getAverage()).toArray();
    }

    private static double[][] transform(double[][][] field, double[] phi, int rows, int columns) {
        double[][] spectrum = new double[rows][2 * columns];
        for (int k = 0; k < phi.length; k++) {
            for (int u = 0; u < field[k].length; u++) {
                for (int x = 0; x < field[k][u].length; x++) {
                    spectrum[u][2 * x] += Double.isNaN(field[k][u][x]) ? 0 : phi[k] * field[k][u][x];
                }
            }
        }
        new DoubleFFT_2D(rows, columns).complexForward(spectrum);
        return spectrum;
    }
}
