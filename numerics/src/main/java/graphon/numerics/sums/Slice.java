package graphon.numerics.sums;

import graphon.numerics.Interval;
import graphon.numerics.Matrices;
import graphon.numerics.intake.Frame;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observations;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The kernel sums of one cell of time, binned but not smoothed, so that any bandwidth can be applied later.
 *
 * @param time the mean time of its readings
 * @param bulk the range of its states along each axis, but for the farthest
 * @param states readings, then their moves along each axis, by label and state
 * @param noise steps, then their squared moves per unit of time less the drift's part, by state alone
 * @param readings by label node, far states included
 * @param exposure the summed length of the steps, by label node
 */
public record Slice(
        Interval span,
        double time,
        List<Interval> bulk,
        Histogram states,
        Histogram noise,
        double[] readings,
        double[] exposure) {

    /** By the state's dimension. */
    private static final int[] LABEL_INTERVALS = {0, 128, 48, 16};

    private static final int[] STATE_NODES = {0, 160, 48, 28};
    private static final double BULK_IN_DEVIATIONS = 12;

    /** The noise is a smooth curve of the state alone, for which this many steps of a frame are plenty. */
    private static final int NOISE_SAMPLE = 4096;

    /** The place in [0, 1] of a label node. */
    public double place(int labelNode) {
        return (double) labelNode / (readings.length - 1);
    }

    public double count() {
        return Arrays.stream(readings).sum();
    }

    /** The slice of one frame. */
    public static Slice of(Frame frame, Layout layout) {
        Builder builder = new Builder(layout);
        builder.add(frame);
        return builder.build();
    }

    Slice merge(Slice other, Layout layout) {
        Builder builder = new Builder(layout);
        builder.cover(other);
        builder.add(this);
        builder.add(other);
        return builder.build();
    }

    /** A slice in the making. Its lattices move and coarsen as the states require. */
    static final class Builder {
        private static final Interval NOTHING = new Interval(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

        private final Layout layout;
        private final int dimension;
        private final int intervals;
        private final Interval[] bulk;
        private final double[] finest;
        private final double[] readings;
        private final double[] exposure;
        private final double[] values;
        private List<Lattice> lattices = List.of();
        private Histogram.Builder states;
        private Histogram.Builder noise;
        private Interval span = NOTHING;
        private double time;
        private double count;

        Builder(Layout layout) {
            this.layout = layout;
            dimension = layout.dimension();
            intervals = LABEL_INTERVALS[dimension];
            bulk = Collections.nCopies(dimension, NOTHING).toArray(Interval[]::new);
            finest = new double[dimension];
            readings = new double[intervals + 1];
            exposure = new double[intervals + 1];
            values = new double[1 + dimension];
            states = new Histogram.Builder(0, lattices, 1 + dimension);
            noise = new Histogram.Builder(0, lattices, 2);
        }

        Interval span() {
            return span;
        }

        void add(Frame frame) {
            Observations batch = frame.readings();
            for (int axis = 0; axis < dimension; axis++) {
                bulk[axis] = bulk[axis].union(frame.moments().get(axis).bulk(BULK_IN_DEVIATIONS));
            }
            fitLattices();
            for (int from = 0; from < batch.size(); from += Observations.AT_ONCE) {
                int to = Math.min(batch.size(), from + Observations.AT_ONCE);
                countByLabel(batch, from, to);
                if (dimension == 1) {
                    states.addOnLine(batch, from, to);
                } else {
                    IntStream.range(from, to).forEach(at -> addInSpace(batch, at));
                }
            }
            for (int at = 0; at < batch.size(); at += 1 + batch.size() / NOISE_SAMPLE) {
                addNoise(batch, at);
            }
            include(new Interval(frame.time(), frame.time()), frame.time(), batch.size());
        }

        private void countByLabel(Observations batch, int from, int to) {
            for (int at = from; at < to; ) {
                // Neighbours in a crowd lie between the same two nodes, and are added up first.
                double label = Math.floor(states.labelPosition(batch.place[at]));
                int start = at;
                double ups = 0;
                double durations = 0;
                double weighted = 0;
                for (double up; at < to && (up = states.labelPosition(batch.place[at]) - label) >= 0 && up < 1; at++) {
                    ups += up;
                    durations += batch.duration[at];
                    weighted += up * batch.duration[at];
                }
                readings[(int) label] += at - start - ups;
                readings[(int) label + 1] += ups;
                exposure[(int) label] += durations - weighted;
                exposure[(int) label + 1] += weighted;
            }
        }

        private void addInSpace(Observations batch, int at) {
            double position = states.labelPosition(batch.place[at]);
            int label = (int) position;
            double up = position - label;
            if (states.locate(batch.state, at * dimension)) {
                values[0] = 1;
                for (int axis = 0; axis < dimension; axis++) {
                    values[1 + axis] = batch.move[at * dimension + axis];
                }
                states.add(label, 1 - up, values);
                states.add(label + 1, up, values);
            }
        }

        /**
         * Two steps in a row have nearly the same drift, so the first's Δx · (its rate - the second's) has the mean σ²
         * alone, at the state where the first began.
         */
        private void addNoise(Observations batch, int at) {
            for (int axis = 0; axis < dimension; axis++) {
                values[axis] = layout.wrap()
                        .state(batch.state[at * dimension + axis] - batch.priorMove[at * dimension + axis]);
            }
            if (batch.startsStep(at) && batch.priorDuration[at] > 0 && noise.locate(values, 0)) {
                values[0] = 1;
                values[1] = 0;
                for (int k = at * dimension; k < (at + 1) * dimension; k++) {
                    double change = batch.priorMove[k] / batch.priorDuration[at] - batch.move[k] / batch.duration[at];
                    values[1] += batch.priorMove[k] * change / dimension;
                }
                noise.add(0, 1, values);
            }
        }

        private void cover(Slice source) {
            for (int axis = 0; axis < dimension; axis++) {
                Lattice lattice = source.states.lattices().get(axis);
                bulk[axis] = bulk[axis].union(source.bulk.get(axis));
                finest[axis] = Math.max(finest[axis], lattice.spacing());
            }
        }

        void add(Slice slice) {
            cover(slice);
            fitLattices();
            states.add(slice.states);
            noise.add(slice.noise);
            Matrices.addScaled(readings, 1, slice.readings);
            Matrices.addScaled(exposure, 1, slice.exposure);
            include(slice.span, slice.time, slice.count());
        }

        private void include(Interval times, double mean, double added) {
            span = span.union(times);
            count += added;
            time += (mean - time) * (added / count);
        }

        private void fitLattices() {
            boolean fits = !lattices.isEmpty();
            for (int axis = 0; fits && axis < dimension; axis++) {
                fits = layout.wrap().wraps() || lattices.get(axis).range().covers(bulk[axis]);
            }
            if (fits) {
                return;
            }
            lattices = IntStream.range(0, dimension)
                    .mapToObj(axis -> Lattice.covering(bulk[axis], finest[axis], STATE_NODES[dimension], layout, axis))
                    .toList();
            Arrays.setAll(finest, axis -> lattices.get(axis).spacing());
            states = moved(states.build(), intervals + 1);
            noise = moved(noise.build(), 1);
        }

        private Histogram.Builder moved(Histogram old, int labelNodes) {
            Histogram.Builder wider = new Histogram.Builder(labelNodes, lattices, old.channels());
            wider.add(old);
            return wider;
        }

        Slice build() {
            return new Slice(
                    span, time, List.of(bulk), states.build(), noise.build(), readings.clone(), exposure.clone());
        }
    }
}
