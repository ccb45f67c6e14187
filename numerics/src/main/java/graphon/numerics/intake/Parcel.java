package graphon.numerics.intake;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The part of a {@link Round} that is for some of its cohorts, with only what they read of it: 16 bytes a reading, where the
 * state has one dimension.
 *
 * @param first for each of the {@code cohorts}, and once more for the end: the number of its first span
 * @param spans as in {@link Arrivals}, with the rows of {@code label} and {@code state}
 * @param time by span
 */
public record Parcel(
        Layout layout,
        int lane,
        long run,
        double watermark,
        int[] cohorts,
        int[] first,
        int[] spans,
        double[] time,
        double[] label,
        double[] state) {

    /** {@code part} are some of the round's arrivals. */
    public static Parcel of(Round round, List<Arrivals> part) {
        int dimension = round.layout().dimension();
        int[] first = new int[part.size() + 1];
        int rows = 0;
        for (int k = 0; k < part.size(); k++) {
            Arrivals own = part.get(k);
            first[k + 1] = first[k] + own.to() - own.from();
            rows += IntStream.range(own.from(), own.to()).map(own::length).sum();
        }
        int count = first[part.size()];
        Parcel parcel = new Parcel(
                round.layout(),
                round.lane(),
                round.run(),
                round.watermark(),
                part.stream().mapToInt(Arrivals::cohort).toArray(),
                first,
                new int[Arrivals.SPAN * count],
                new double[count],
                new double[rows],
                new double[rows * dimension]);
        int next = 0;
        int row = 0;
        for (Arrivals own : part) {
            for (int span = own.from(); span < own.to(); row += own.length(span++), next++) {
                parcel.spans[Arrivals.SPAN * next] = row;
                parcel.spans[Arrivals.SPAN * next + 1] = own.particle(span);
                parcel.spans[Arrivals.SPAN * next + 2] = own.length(span);
                parcel.time[next] = own.batch().time()[own.row(span)];
                System.arraycopy(own.batch().label(), own.row(span), parcel.label, row, own.length(span));
                System.arraycopy(
                        own.batch().state(),
                        own.row(span) * dimension,
                        parcel.state,
                        row * dimension,
                        own.length(span) * dimension);
            }
        }
        return parcel;
    }

    /** Its readings have no ids, which no cohort needs. */
    public Round round() {
        double[] times = new double[label.length];
        for (int span = 0; span < time.length; span++) {
            int row = spans[Arrivals.SPAN * span];
            Arrays.fill(times, row, row + spans[Arrivals.SPAN * span + 2], time[span]);
        }
        Readings batch =
                new Readings(label.length, layout.dimension(), times, new long[label.length], label, state, run);
        return new Round(
                layout,
                lane,
                run,
                IntStream.range(0, cohorts.length)
                        .mapToObj(k ->
                                new Arrivals(lane, run, cohorts[k], batch, spans, first[k], first[k + 1], watermark))
                        .toList(),
                watermark);
    }
}
