package graphon.numerics.fields;

/** Density and drift by time, label and state. An entry is not a number where no reading is near. */
public record FieldGrid(double[] time, double[] label, double[] state, double[][][] density, double[][][] drift) {
    /** The drift, but not a number where the density's floor has pulled it towards zero. */
    public double[][][] driftWhereDenserThan(double floor) {
        double[][][] known = new double[time.length][label.length][state.length];
        for (int k = 0; k < time.length; k++) {
            for (int u = 0; u < label.length; u++) {
                for (int x = 0; x < state.length; x++) {
                    known[k][u][x] = density[k][u][x] >= floor ? drift[k][u][x] : Double.NaN;
                }
            }
        }
        return known;
    }
}
