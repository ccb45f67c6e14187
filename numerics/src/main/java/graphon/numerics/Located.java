package graphon.numerics;

/**
 * Where some consecutive readings lie among the cells of a grid over label and state. Finding that for all of them first,
 * and adding to their cells' sums afterwards, is a quarter quicker than one loop, whose stores wait for their addresses.
 */
public final class Located {
    public static final int MOST = 256;

    /** By reading: its cell's lowest node. */
    public final int[] cell = new int[MOST];

    /** By reading: how far through its cell it is, in label and in state. */
    public final double[] inLabel = new double[MOST];

    public final double[] inState = new double[MOST];

    /** From positions in units of nodes, on a grid with so many nodes for each label. */
    public void set(int reading, double label, double state, double stateNodes) {
        double labelBelow = Math.floor(label);
        double stateBelow = Math.floor(state);
        cell[reading] = (int) (stateNodes * labelBelow + stateBelow);
        inLabel[reading] = label - labelBelow;
        inState[reading] = state - stateBelow;
    }
}
