package graphon.numerics.kernel;

import graphon.numerics.Interval;
import graphon.numerics.Located;
import graphon.numerics.Matrices;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Moments;
import graphon.numerics.intake.Rank;
import graphon.numerics.intake.Sheet;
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

    /** The slice of one frame's readings, or of some of them. The moments are those of the whole frame. */
    public static Slice of(double time, List<Rank> readings, List<Moments> moments, Layout layout) {
        Builder builder = new Builder(layout, new SpareArrays());
        builder.add(time, readings, moments);
        return builder.build();
    }

    public Slice merge(Slice other, Layout layout) {
        return merge(other, layout, new SpareArrays());
    }

    public Slice merge(Slice other, Layout layout, SpareArrays spare) {
        Builder builder = new Builder(layout, spare);
        builder.cover(other);
        builder.add(this);
        builder.add(other);
        return builder.finish();
    }

    /** A slice in the making. Its lattices move and coarsen as the states require. */
    public static final class Builder {
        private static final Interval NOTHING = new Interval(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

        private final Layout layout;
        private final SpareArrays spare;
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

        public Builder(Layout layout, SpareArrays spare) {
            this.spare = spare;
            this.layout = layout;
            dimension = layout.dimension();
            intervals = LABEL_INTERVALS[dimension];
            bulk = Collections.nCopies(dimension, NOTHING).toArray(Interval[]::new);
            finest = new double[dimension];
            readings = new double[intervals + 1];
            exposure = new double[intervals + 1];
            values = new double[1 + dimension];
            states = new Histogram.Builder(intervals + 1, label -> readings[label] > 0, 1 + dimension, spare);
            noise = new Histogram.Builder(1, label -> true, 2, spare);
        }

        public Interval span() {
            return span;
        }

        /** Adds a frame's readings. */
        public void add(double when, List<Rank> ranks, List<Moments> moments) {
            for (int axis = 0; axis < dimension; axis++) {
                bulk[axis] = bulk[axis].union(moments.get(axis).bulk(BULK_IN_DEVIATIONS));
            }
            fitLattices();
            int stride = 1 + layout.particles() / NOISE_SAMPLE;
            for (Rank rank : ranks) {
                addStates(rank);
                if (rank.duration() > 0 && rank.priorDuration() > 0) {
                    for (int at = rank.firstOfEvery(stride); at < rank.to(); at += stride) {
                        addNoise(rank, at);
                    }
                }
            }
            include(new Interval(when, when), when, Rank.total(ranks));
        }

        private void addStates(Rank rank) {
            Located cells = spare.located();
            for (cells.begin(rank.from(), rank.to()); cells.next(); ) {
                cells.findLabels(rank.sheet().place, intervals);
                countByLabel(cells, rank.duration());
                if (dimension == 1) {
                    states.addOnLine(cells, rank.sheet());
                } else {
                    addInSpace(cells, rank.sheet());
                }
            }
        }

        private void countByLabel(Located cells, double duration) {
            for (int start = 0, end; start < cells.count(); start = end) {
                // Neighbours in a crowd lie between the same two nodes, and are added up first.
                int label = cells.label[start];
                double ups = 0;
                for (end = start; end < cells.count() && cells.label[end] == label; end++) {
                    ups += cells.inLabel[end];
                }
                readings[label] += end - start - ups;
                readings[label + 1] += ups;
                exposure[label] += (end - start - ups) * duration;
                exposure[label + 1] += ups * duration;
            }
        }

        private void addInSpace(Located cells, Sheet batch) {
            for (int k = 0, at = cells.from() * dimension; k < cells.count(); k++, at += dimension) {
                if (states.locate(batch.state, at)) {
                    values[0] = 1;
                    for (int axis = 0; axis < dimension; axis++) {
                        values[1 + axis] = batch.move[at + axis];
                    }
                    states.add(cells.label[k], 1 - cells.inLabel[k], values);
                    states.add(cells.label[k] + 1, cells.inLabel[k], values);
                }
            }
        }

        /**
         * Two steps in a row have nearly the same drift, so the first's Δx · (its rate - the second's) has the mean σ²
         * alone, at the state where the first began.
         */
        private void addNoise(Rank rank, int at) {
            Sheet batch = rank.sheet();
            for (int axis = 0; axis < dimension; axis++) {
                values[axis] = layout.wrap()
                        .state(batch.state[at * dimension + axis] - batch.priorMove[at * dimension + axis]);
            }
            if (batch.weight[at] > 0 && noise.locate(values, 0)) {
                values[0] = 1;
                values[1] = 0;
                for (int k = at * dimension; k < (at + 1) * dimension; k++) {
                    double change = batch.priorMove[k] / rank.priorDuration() - batch.move[k] / rank.duration();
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

        public void add(Slice slice) {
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
            time += count > 0 ? (mean - time) * (added / count) : 0;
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
            states = states.moved(lattices);
            noise = noise.moved(lattices);
        }

        public Slice build() {
            return with(states.build(), noise.build());
        }

        /** The same, after which this must not be used. */
        public Slice finish() {
            return with(states.finish(), noise.finish());
        }

        private Slice with(Histogram ofStates, Histogram ofNoise) {
            return new Slice(span, time, List.of(bulk), ofStates, ofNoise, readings.clone(), exposure.clone());
        }
    }
}
