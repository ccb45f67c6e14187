package graphon.numerics.intake;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The part of a {@link Round} that is for some of its cohorts, with only what they read of it: the states, and the labels
 * of particles that are new to them.
 *
 * @param first for each of the {@code cohorts}, and once more for the end: the number of its first span
 * @param spans as in {@link Arrivals}, with the rows of {@code label} and {@code state}
 * @param time by span
 * @param label empty if the cohorts have met all these particles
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

    /**
     * {@code part} are some of the round's arrivals. {@code met} are the run's particles that have been sent, and gains
     * these.
     */
    public static Parcel of(Round round, List<Arrivals> part, BitSet met) {
        int dimension = round.layout().dimension();
        int[] first = new int[part.size() + 1];
        int rows = 0;
        boolean known = true;
        for (int k = 0; k < part.size(); k++) {
            Arrivals own = part.get(k);
            first[k + 1] = first[k] + own.to() - own.from();
            for (int span = own.from(); span < own.to(); span++) {
                rows += own.length(span);
                int end = own.particle(span) + own.length(span);
                known &= met.get(own.particle(span), end).cardinality() == own.length(span);
                met.set(own.particle(span), end);
            }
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
                new double[known ? 0 : rows],
                new double[rows * dimension]);
        int next = 0;
        int row = 0;
        for (Arrivals own : part) {
            for (int span = own.from(); span < own.to(); row += own.length(span++), next++) {
                parcel.spans[Arrivals.SPAN * next] = row;
                parcel.spans[Arrivals.SPAN * next + 1] = own.particle(span);
                parcel.spans[Arrivals.SPAN * next + 2] = own.length(span);
                parcel.time[next] = own.batch().time()[own.row(span)];
                if (!known) {
                    System.arraycopy(own.batch().label(), own.row(span), parcel.label, row, own.length(span));
                }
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
        int size = state.length / layout.dimension();
        double[] times = new double[size];
        for (int span = 0; span < time.length; span++) {
            int row = spans[Arrivals.SPAN * span];
            Arrays.fill(times, row, row + spans[Arrivals.SPAN * span + 2], time[span]);
        }
        Readings batch = new Readings(
                size,
                layout.dimension(),
                times,
                new long[size],
                label.length == 0 ? new double[size] : label,
                state,
                run);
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
