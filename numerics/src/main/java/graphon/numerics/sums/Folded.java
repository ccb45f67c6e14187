package graphon.numerics.sums;

import graphon.numerics.fold.Block;
import graphon.numerics.fold.EdgeFold;
import graphon.numerics.fold.EdgeSums;
import graphon.numerics.fold.Epoch;
import graphon.numerics.fold.Fold;
import java.util.Optional;

/** A block with its normal equations. */
public record Folded(Block block, Epoch epoch, Optional<EdgeSums> edges) {
    public static Folded of(Block block) {
        return new Folded(block, Fold.of(block), EdgeFold.of(block));
    }

    /** Earlier edge sums with this block's added, which uses them up. */
    Optional<EdgeSums> edgesAfter(Optional<EdgeSums> earlier) {
        return edges.map(own -> earlier.map(sums -> sums.absorb(own)).orElseGet(own::copy))
                .or(() -> earlier);
    }
}
