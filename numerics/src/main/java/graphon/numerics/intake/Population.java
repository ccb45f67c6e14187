package graphon.numerics.intake;

/**
 * The particles of a system.
 *
 * @param labels those of the largest run, in the user's units
 * @param fewest the number of particles in the smallest run
 * @param paths the number of particles, summed over the runs
 */
public record Population(double[] labels, int runs, int fewest, long paths) {
    public static final Population NONE = new Population(new double[0], 0, Integer.MAX_VALUE, 0);

    Population withRun(double[] more) {
        return more.length == 0
                ? this
                : new Population(
                        more.length > labels.length ? more : labels,
                        runs + 1,
                        Math.min(fewest, more.length),
                        paths + more.length);
    }
}
