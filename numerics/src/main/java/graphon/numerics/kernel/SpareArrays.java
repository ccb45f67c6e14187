package graphon.numerics.kernel;

import graphon.numerics.Located;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The dense arrays of histograms in the making, kept for the next ones. It is for one thread. */
public final class SpareArrays {
    /** An open cell's two, and those of a merge beside it. */
    private static final int MOST_KEPT = 4;

    /** Those for a state of two dimensions take 3 MB, and are kept. For three they take 12 MB. */
    private static final int LONGEST_KEPT = 1 << 19;

    private final List<double[]> spare = new ArrayList<>();
    private final Located located = new Located();
    private int[] nodes = {};

    double[] zeros(int length) {
        for (int k = 0; k < spare.size(); k++) {
            if (spare.get(k).length == length) {
                Arrays.fill(spare.get(k), 0);
                return spare.remove(k);
            }
        }
        return new double[length];
    }

    /** Takes back an array that will not be used again. */
    void release(double[] sums) {
        if (sums.length > 0 && sums.length <= LONGEST_KEPT && spare.size() < MOST_KEPT) {
            spare.add(sums);
        }
    }

    /** Scratch, until the next call. */
    Located located() {
        return located;
    }

    /** Room for so many numbers of nodes, until the next call. */
    int[] nodes(int count) {
        int[] room = nodes.length < count ? new int[count] : nodes;
        nodes = count <= LONGEST_KEPT ? room : nodes;
        return room;
    }
}
