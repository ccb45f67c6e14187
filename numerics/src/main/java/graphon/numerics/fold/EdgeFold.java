package graphon.numerics.fold;

import graphon.numerics.basis.Grid;
import graphon.numerics.frames.Frame;
import graphon.numerics.frames.Mesh;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observations;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Folds a block into {@link EdgeSums}. A crowd's rows are made at the state nodes of its mesh. Cost: a third of the main
 * fold's, for each frame that is taken.
 */
public final class EdgeFold {
    private final Grid grid;
    private final Layout layout;
    private final int columns;
    private final int nodes;
    private final @Nullable Products[] products;
    private final EdgeRows maker;
    private double steps;

    private EdgeFold(Grid grid) {
        this.grid = grid;
        layout = grid.layout();
        columns = EdgeSums.columns(grid);
        nodes = EdgeSums.nodes(layout);
        products = new Products[nodes];
        maker = new EdgeRows(grid);
    }

    /** Empty if the block has no frame that is taken. */
    public static Optional<EdgeSums> of(Block block) {
        List<Frame> taken = IntStream.range(0, block.frames().size())
                .filter(block::feedsEdges)
                .mapToObj(block.frames()::get)
                .toList();
        if (taken.isEmpty()) {
            return Optional.empty();
        }
        EdgeFold fold = new EdgeFold(block.grid());
        Map<Integer, Sums> byNode = fold.foldFew(taken.stream()
                .filter(frame -> !frame.isCrowded())
                .map(Frame.Listed.class::cast)
                .toList());
        taken.stream().filter(Frame::isCrowded).forEach(fold::addCrowd);
        for (int node = 0; node < fold.nodes; node++) {
            Products sums = fold.products[node];
            if (sums != null) {
                byNode.merge(node, sums.finish(), Sums::plus);
            }
        }
        return Optional.of(new EdgeSums(block.grid(), byNode, fold.steps));
    }

    /** Node by node, so that one node's products at a time are in the cache. */
    private Map<Integer, Sums> foldFew(List<Frame.Listed> frames) {
        IntArrayList[] stepsByNode =
                Stream.generate(IntArrayList::new).limit(nodes).toArray(IntArrayList[]::new);
        for (int frame = 0; frame < frames.size(); frame++) {
            Observations readings = frames.get(frame).readings();
            for (int at = 0; at < readings.size(); at++) {
                if (readings.startsStep(at)) {
                    IntArrayList found = stepsByNode[EdgeSums.node(readings.place[at], layout)];
                    found.add(frame);
                    found.add(at);
                }
            }
        }
        List<EdgeRows.Sources> sources =
                frames.stream().map(frame -> maker.sources(frame.present())).toList();
        Products sums = new Products(columns, true);
        float[][] rows = new float[layout.dimension()][columns];
        Map<Integer, Sums> byNode = new TreeMap<>();
        for (int node = 0; node < nodes; node++) {
            IntArrayList found = stepsByNode[node];
            for (int k = 0; k < found.size(); k += 2) {
                Observations readings = frames.get(found.getInt(k)).readings();
                maker.write(sources.get(found.getInt(k)), readings.state, found.getInt(k + 1) * rows.length, rows);
                addStep(readings, found.getInt(k + 1), rows, sums);
            }
            if (!found.isEmpty()) {
                byNode.put(node, sums.finish());
            }
        }
        return byNode;
    }

    private void addStep(Observations readings, int at, float[][] rows, Products sums) {
        double duration = readings.duration[at] / layout.step();
        for (int axis = 0; axis < rows.length; axis++) {
            rows[axis][columns - 1] = (float) (readings.move[at * rows.length + axis] / layout.move() / duration);
            sums.add(readings.weight[at] * duration, rows[axis], rows[axis]);
            steps++;
        }
    }

    private void addCrowd(Frame frame) {
        switch (frame) {
            case Frame.Binned binned -> {
                new EdgeNodes(grid, binned).addTo(this::products, maker);
                steps += binned.totals(layout, 0).count();
            }
            case Frame.Listed listed -> addStepByStep(listed);
        }
    }

    private void addStepByStep(Frame.Listed frame) {
        Mesh mesh = MeshFold.meshOf(frame, grid);
        int[] corners = new int[mesh.corners()];
        double[] weights = new double[mesh.corners()];
        IntFunction<float[][]> nodeRows = maker.onMesh(mesh, bin(frame.present(), mesh, corners, weights));
        Observations readings = frame.readings();
        float[][] rows = new float[layout.dimension()][columns];
        for (int at = 0; at < readings.size(); at++) {
            if (readings.startsStep(at)) {
                mesh.locate(0, readings.state, at * rows.length, corners, weights);
                for (int axis = 0; axis < rows.length; axis++) {
                    Arrays.fill(rows[axis], 0);
                    for (int k = 0; k < corners.length / 2; k++) {
                        Rows.addScaled(rows[axis], (float) weights[k], nodeRows.apply(corners[k])[axis]);
                    }
                }
                addStep(readings, at, rows, products(EdgeSums.node(readings.place[at], layout)));
            }
        }
    }

    private double[] bin(Observations present, Mesh mesh, int[] corners, double[] weights) {
        double[] binned = new double[nodes * mesh.stateNodes];

        for (int j = 0; j < present.size(); j++) {
            mesh.locate(0, present.state, j * present.dimension, corners, weights);
            int base = EdgeSums.node(present.place[j], layout) * mesh.stateNodes;
            for (int k = 0; k < corners.length / 2; k++) {
                binned[base + corners[k]] += weights[k];
            }
        }
        return binned;
    }

    private Products products(int node) {
        Products sums = products[node];
        if (sums == null) {
            sums = new Products(columns, true);
            products[node] = sums;
        }
        return sums;
    }
}
