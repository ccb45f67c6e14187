package graphon.numerics.sums;

import graphon.numerics.fold.Block;
import graphon.numerics.fold.Epoch;
import graphon.numerics.fold.Fold;

/** A block with its normal equations. */
public record Folded(Block block, Epoch epoch) {
    public static Folded of(Block block) {
        return new Folded(block, Fold.of(block));
    }
}
