package graphon.numerics.intake;

/**
 * One cohort's share of a batch. Each of the {@code spans}, numbered {@code from} up to {@code to}, is three numbers: its
 * first row, that row's particle, and its length. Along a span, rows and particles both go up by one, and the time is the
 * same.
 *
 * @param watermark no reading before this time will follow
 */
public record Arrivals(
        int lane, long run, int cohort, Readings batch, int[] spans, int from, int to, double watermark) {
    static final int SPAN = 3;

    int row(int span) {
        return spans[SPAN * span];
    }

    int particle(int span) {
        return spans[SPAN * span + 1];
    }

    int length(int span) {
        return spans[SPAN * span + 2];
    }
}
