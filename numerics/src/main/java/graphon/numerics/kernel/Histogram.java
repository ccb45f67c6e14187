package graphon.numerics.kernel;

import graphon.numerics.Corners;
import graphon.numerics.intake.Rank;
import graphon.numerics.intake.Sheet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/**
 * Sums of a few channels, binned linearly over label and state. Immutable, and sparse: entry {@code e} is the node
 * {@code node[e] = label * stateNodes + state}, with the sums {@code value[e * channels ...]}. The first axis of the
 * state runs fastest.
 */
public record Histogram(int labelNodes, List<Lattice> lattices, int channels, int[] node, float[] value) {
    public int size() {
        return node.length;
    }

    public int stateNodes() {
        return stateNodes(lattices);
    }

    private static int stateNodes(List<Lattice> lattices) {
        return lattices.stream().mapToInt(Lattice::count).reduce(1, Math::multiplyExact);
    }

    /** A histogram in the making: dense, and in doubles. */
    static final class Builder {
        private final int labelNodes;
        private final double labelsPerUnit;
        private final Lattice[] lattices;
        private final int channels;
        private final int stateNodes;
        private final double[] sums;
        private final int[] corners;
        private final double[] weights;

        Builder(int labelNodes, List<Lattice> lattices, int channels) {
            this.labelNodes = labelNodes;
            labelsPerUnit = labelNodes - 1;
            this.lattices = lattices.toArray(Lattice[]::new);
            this.channels = channels;
            stateNodes = stateNodes(lattices);
            sums = new double[labelNodes * stateNodes * channels];
            corners = new int[1 << lattices.size()];
            weights = new double[corners.length];
        }

        /** Finds the nodes round a state for the calls of {@link #add} that follow. False if it is off the lattices. */
        boolean locate(double[] states, int offset) {
            corners[0] = 0;
            weights[0] = 1;
            for (int axis = 0, stride = 1; axis < lattices.length; stride *= lattices[axis++].count()) {
                double position = lattices[axis].position(states[offset + axis]);
                int last = lattices[axis].count() - 1;
                if (position < -1e-6 || position > last + 1e-6) {
                    return false;
                }
                int below = Math.min(last - 1, (int) position);
                Corners.branch(1 << axis, below * stride, (below + 1) * stride, position - below, corners, weights);
            }
            return true;
        }

        /** A place in units of label nodes, from zero to just below the last. */
        double labelPosition(double place) {
            return Corners.within(place * labelsPerUnit, labelsPerUnit);
        }

        /** Counts some states of one dimension, with their moves: the usual case, made quick. */
        void addOnLine(Rank rank) {
            Sheet batch = rank.sheet();
            Lattice lattice = lattices[0];
            double perNode = 1 / lattice.spacing();
            double origin = lattice.origin();
            double first = (double) lattice.first();
            double last = stateNodes - 1;
            for (int k = rank.from(); k < rank.to(); k++) {
                double position = (batch.state[k] - origin) * perNode - first;
                if (position >= -1e-6 && position <= last + 1e-6) {
                    double inLabel = labelPosition(batch.place[k]);
                    double up = inLabel - Math.floor(inLabel);
                    double below = position < 0 ? 0 : position >= last ? last - 1 : Math.floor(position);
                    int at = 2 * (stateNodes * (int) inLabel + (int) below);
                    double right = position - below;
                    double both = up * right;
                    double move = batch.move[k];
                    add(at, 1 - up - right + both, right - both, move);
                    add(at + 2 * stateNodes, up - both, both, move);
                }
            }
        }

        private void add(int at, double left, double right, double move) {
            sums[at + 3] += right * move;
            sums[at] += left;
            sums[at + 1] += left * move;
            sums[at + 2] += right;
        }

        void add(int label, double share, double[] values) {
            for (int k = 0; k < corners.length; k++) {
                int at = (label * stateNodes + corners[k]) * channels;
                double weight = share * weights[k];
                for (int channel = 0; channel < channels; channel++) {
                    sums[at + channel] += weight * values[channel];
                }
            }
        }

        /** Adds a histogram whose lattices are the same as these, or finer. */
        void add(Histogram other) {
            if (other.lattices.equals(List.of(lattices))) {
                addAlike(other);
                return;
            }
            int otherNodes = other.stateNodes();
            double[] state = new double[lattices.length];
            double[] values = new double[channels];
            for (int entry = 0; entry < other.size(); entry++) {
                for (int axis = 0, rest = other.node[entry] % otherNodes; axis < state.length; axis++) {
                    Lattice lattice = other.lattices.get(axis);
                    state[axis] = lattice.node(rest % lattice.count());
                    rest /= lattice.count();
                }
                for (int channel = 0; channel < channels; channel++) {
                    values[channel] = other.value[entry * channels + channel];
                }
                if (locate(state, 0)) {
                    add(other.node[entry] / otherNodes, 1, values);
                }
            }
        }

        private void addAlike(Histogram other) {
            for (int at = 0; at < other.value.length; at++) {
                sums[other.node[at / channels] * channels + at % channels] += other.value[at];
            }
        }

        /** Nodes count as empty where the first channel is no more than rounding. */
        Histogram build() {
            IntArrayList used = new IntArrayList();
            for (int at = 0; at < sums.length; at += channels) {
                if (sums[at] > 1e-9) {
                    used.add(at / channels);
                }
            }
            int[] nodes = used.toIntArray();
            float[] values = new float[nodes.length * channels];
            for (int entry = 0; entry < nodes.length; entry++) {
                for (int channel = 0; channel < channels; channel++) {
                    values[entry * channels + channel] = (float) sums[nodes[entry] * channels + channel];
                }
            }
            return new Histogram(labelNodes, List.of(lattices), channels, nodes, values);
        }
    }
}
