package graphon.numerics.kernel;

import graphon.numerics.Corners;
import graphon.numerics.Located;
import graphon.numerics.intake.Sheet;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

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
        int nodes = 1;
        for (Lattice lattice : lattices) {
            nodes = Math.multiplyExact(nodes, lattice.count());
        }
        return nodes;
    }

    /** A histogram in the making: dense, and in doubles. */
    static final class Builder {
        private static final double ROUNDING = 1e-9;

        private final int labelNodes;
        /** Only the label nodes that may have any sums are searched, which with few particles is a small part. */
        private final IntPredicate mayHave;

        private final Lattice[] lattices;
        private final int channels;
        private final int stateNodes;
        private final double[] sums;
        private final int[] corners;
        private final double[] weights;

        private final SpareArrays spare;

        /** It takes nothing until it has been {@link #moved} to some lattices. */
        Builder(int labelNodes, IntPredicate mayHave, int channels, SpareArrays spare) {
            this(labelNodes, mayHave, List.of(), channels, spare);
        }

        private Builder(int labelNodes, IntPredicate mayHave, List<Lattice> lattices, int channels, SpareArrays spare) {
            this.mayHave = mayHave;
            this.spare = spare;
            this.labelNodes = labelNodes;
            this.lattices = lattices.toArray(Lattice[]::new);
            this.channels = channels;
            stateNodes = lattices.isEmpty() ? 0 : stateNodes(lattices);
            sums = spare.zeros(labelNodes * stateNodes * channels);
            corners = new int[1 << lattices.size()];
            weights = new double[corners.length];
        }

        /** The same sums on other lattices, after which this must not be used. */
        Builder moved(List<Lattice> others) {
            Histogram old = finish();
            Builder wider = new Builder(labelNodes, mayHave, others, channels, spare);
            wider.add(old);
            return wider;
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

        /** Counts a chunk of states of one dimension, whose labels have been found, with their moves: the usual case, made quick. */
        void addOnLine(Located cells, Sheet sheet) {
            Lattice lattice = lattices[0];
            cells.findStates(sheet.state, lattice.origin(), 1 / lattice.spacing(), -(double) lattice.first());
            if (cells.areWithin(0, stateNodes - 1)) {
                addLocated(cells, 0, cells.count(), sheet.move);
            } else {
                addThoseOnLattice(cells, sheet.move);
            }
        }

        private void addThoseOnLattice(Located cells, float[] moves) {
            int last = stateNodes - 1;
            for (int k = 0; k < cells.count(); k++) {
                double position = cells.state[k] + (double) cells.inState[k];
                if (position >= -1e-6 && position <= last + 1e-6) {
                    if (cells.state[k] < 0 || cells.state[k] >= last) {
                        cells.move(k, Corners.within(Math.max(0, position), last));
                    }
                    addLocated(cells, k, k + 1, moves);
                }
            }
        }

        private void addLocated(Located cells, int first, int end, float[] moves) {
            for (int k = first, from = cells.from(); k < end; k++) {
                int at = 2 * (cells.label[k] * stateNodes + cells.state[k]);
                double up = cells.inLabel[k];
                double right = cells.inState[k];
                double both = up * right;
                double move = moves[from + k];
                add(at, 1 - up - right + both, right - both, move);
                add(at + 2 * stateNodes, up - both, both, move);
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
            if (other.size() == 0) {
                return;
            }
            Shares shares = sharesOf(other);
            int otherNodes = other.stateNodes();
            for (int entry = 0; entry < other.size(); ) {
                int label = other.node[entry] / otherNodes;
                entry = addLabel(other, entry, label * otherNodes, label * stateNodes, shares);
            }
        }

        /** State node {@code s} of another histogram goes to the {@code node}s from {@code first[s]} up to the next one's. */
        private record Shares(int[] first, int[] node, double[] weight) {}

        /** Only for the state nodes that it uses, which in several dimensions are few. */
        private Shares sharesOf(Histogram other) {
            List<Lattice> finer = other.lattices;
            int count = other.stateNodes();
            boolean[] used = new boolean[count];
            for (int node : other.node) {
                used[node % count] = true;
            }
            int room = Math.min(count, other.size()) * corners.length;
            Shares shares = new Shares(new int[count + 1], new int[room], new double[room]);
            double[] state = new double[lattices.length];
            for (int node = 0, next = 0; node < count; shares.first[++node] = next) {
                if (!used[node]) {
                    continue;
                }
                for (int axis = 0, rest = node;
                        axis < state.length;
                        rest /= finer.get(axis++).count()) {
                    state[axis] = finer.get(axis).node(rest % finer.get(axis).count());
                }
                for (int k = locate(state, 0) ? 0 : corners.length; k < corners.length; k++) {
                    shares.node[next] = corners[k];
                    shares.weight[next] = weights[k];
                    next += weights[k] > ROUNDING ? 1 : 0;
                }
            }
            return shares;
        }

        /** Adds the entries from one on that have its label, whose nodes begin so there and here, and returns their end. */
        private int addLabel(Histogram other, int first, int there, int here, Shares shares) {
            int entry = first;
            for (; entry < other.node.length && other.node[entry] - there < shares.first.length - 1; entry++) {
                int state = other.node[entry] - there;
                for (int k = shares.first[state]; k < shares.first[state + 1]; k++) {
                    addEntry((here + shares.node[k]) * channels, shares.weight[k], other.value, entry * channels);
                }
            }
            return entry;
        }

        /** There are two channels or more, and a loop would cost more than its two turns. */
        private void addEntry(int at, double weight, float[] values, int from) {
            sums[at] += weight * values[from];
            sums[at + 1] += weight * values[from + 1];
            for (int channel = 2; channel < channels; channel++) {
                sums[at + channel] += weight * values[from + channel];
            }
        }

        /** Nodes count as empty where the first channel is no more than rounding. */
        Histogram build() {
            int[] used = spare.nodes(sums.length / channels + 1);
            int count = 0;
            for (int label = 0; label < labelNodes; label++) {
                count = mayHave.test(label) ? findUsed(label * stateNodes, used, count) : count;
            }
            float[] values = new float[count * channels];
            for (int channel = 0; channel < channels; channel++) {
                round(used, count, channel, values);
            }
            return new Histogram(labelNodes, List.of(lattices), channels, Arrays.copyOf(used, count), values);
        }

        /** The same, after which this must not be used. */
        Histogram finish() {
            Histogram built = build();
            spare.release(sums);
            return built;
        }

        private int findUsed(int first, int[] used, int found) {
            int count = found;
            for (int node = first; node < first + stateNodes; node++) {
                used[count] = node;
                count += sums[node * channels] > ROUNDING ? 1 : 0;
            }
            return count;
        }

        private void round(int[] nodes, int count, int channel, float[] values) {
            for (int entry = 0; entry < count; entry++) {
                values[entry * channels + channel] = (float) sums[nodes[entry] * channels + channel];
            }
        }
    }
}
