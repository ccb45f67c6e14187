package graphon.numerics.fold;

import graphon.numerics.basis.ForceBasis;
import graphon.numerics.basis.Grid;
import graphon.numerics.basis.PlainForces;
import graphon.numerics.basis.Splines;
import graphon.numerics.intake.Frame;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observations;
import graphon.numerics.intake.Wrap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Folds a block into {@link EdgeSums}. A row depends on the state alone, so in a crowd with a state of one dimension the
 * rows are made at the mesh's state nodes, and each label node needs only the tridiagonal sums of its interpolation
 * weights. Cost: a third of the main fold's, for each frame that is taken.
 */
public final class EdgeFold {
    private final Grid grid;
    private final Layout layout;
    private final int columns;
    private final int nodes;
    private final @Nullable Products[] products;
    private final double[] scratch = new double[Splines.WIDTH];
    private final double[] fields;
    private final double[] direction;
    private double steps;

    private EdgeFold(Grid grid) {
        this.grid = grid;
        layout = grid.layout();
        columns = EdgeSums.columns(grid);
        nodes = EdgeSums.nodes(layout);
        products = new Products[nodes];
        fields = new double[grid.free().fields()];
        direction = new double[layout.dimension()];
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
        Map<Integer, Sums> byNode =
                fold.foldFew(taken.stream().filter(frame -> !frame.isCrowded()).toList());
        taken.stream().filter(Frame::isCrowded).forEach(fold::addCrowd);
        for (int node = 0; node < fold.nodes; node++) {
            Products sums = fold.products[node];
            if (sums != null) {
                byNode.merge(node, sums.finish(), Sums::plus);
            }
        }
        return Optional.of(new EdgeSums(block.grid(), byNode, fold.steps));
    }

    /** Weighted states with their label nodes. Those of one state are together. */
    private record Sources(int size, double[] states, int[] state, int[] node, float[] mass) {}

    /** Node by node, so that one node's products at a time are in the cache. */
    private Map<Integer, Sums> foldFew(List<Frame> frames) {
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
        List<Sources> sources =
                frames.stream().map(frame -> sources(frame.present())).toList();
        Products sums = new Products(columns, true);
        float[][] rows = new float[layout.dimension()][columns];
        Map<Integer, Sums> byNode = new TreeMap<>();
        for (int node = 0; node < nodes; node++) {
            IntArrayList found = stepsByNode[node];
            for (int k = 0; k < found.size(); k += 2) {
                Observations readings = frames.get(found.getInt(k)).readings();
                write(sources.get(found.getInt(k)), readings.state, found.getInt(k + 1) * rows.length, rows);
                addStep(readings, found.getInt(k + 1), rows, sums);
            }
            if (!found.isEmpty()) {
                byNode.put(node, sums.finish());
            }
        }
        return byNode;
    }

    private Sources sources(Observations present) {
        Sources sources = new Sources(
                present.size(),
                present.state,
                new int[present.size()],
                new int[present.size()],
                new float[present.size()]);
        for (int j = 0; j < present.size(); j++) {
            sources.state[j] = j;
            sources.node[j] = EdgeSums.node(present.place[j], layout);
            sources.mass[j] = 1;
        }
        return sources;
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
        Mesh mesh = new Mesh(grid, frame);
        int[] corners = new int[mesh.corners()];
        double[] weights = new double[mesh.corners()];
        Sources sources = bin(frame.present(), mesh, corners, weights);
        Map<Integer, float[][]> known = new HashMap<>();
        IntFunction<float[][]> nodeRows = node -> known.computeIfAbsent(node, state -> {
            float[][] rows = new float[layout.dimension()][columns];
            write(sources, sources.states, state * rows.length, rows);
            return rows;
        });
        Observations readings = frame.readings();
        if (layout.dimension() == 1) {
            addByNode(readings, mesh, nodeRows);
            return;
        }
        float[][] rows = new float[layout.dimension()][columns];
        for (int at = 0; at < readings.size(); at++) {
            if (readings.startsStep(at)) {
                mesh.locate(0, readings.state, at * rows.length, corners, weights);
                for (int axis = 0; axis < rows.length; axis++) {
                    Arrays.fill(rows[axis], 0);
                    for (int k = 0; k < corners.length / 2; k++) {
                        Products.addScaled(rows[axis], (float) weights[k], nodeRows.apply(corners[k])[axis]);
                    }
                }
                addStep(readings, at, rows, products(EdgeSums.node(readings.place[at], layout)));
            }
        }
    }

    private Sources bin(Observations present, Mesh mesh, int[] corners, double[] weights) {
        double[] binned = new double[nodes * mesh.stateNodes];
        for (int from = 0; from < present.size() && present.dimension == 1; from += Observations.AT_ONCE) {
            binOnLine(present, from, Math.min(present.size(), from + Observations.AT_ONCE), mesh, binned);
        }
        for (int j = 0; j < present.size() && present.dimension > 1; j++) {
            mesh.locate(0, present.state, j * present.dimension, corners, weights);
            int base = EdgeSums.node(present.place[j], layout) * mesh.stateNodes;
            for (int k = 0; k < corners.length / 2; k++) {
                binned[base + corners[k]] += weights[k];
            }
        }
        double[] mass = mesh.sharpened(binned);
        Sources sources =
                new Sources(0, mesh.states(), new int[mass.length], new int[mass.length], new float[mass.length]);
        int size = 0;
        for (int state = 0; state < mesh.stateNodes; state++) {
            for (int node = 0; node < nodes; node++) {
                if (mass[node * mesh.stateNodes + state] != 0) {
                    sources.state[size] = state;
                    sources.node[size] = node;
                    sources.mass[size++] = (float) mass[node * mesh.stateNodes + state];
                }
            }
        }
        return new Sources(size, sources.states, sources.state, sources.node, sources.mass);
    }

    private void binOnLine(Observations present, int from, int to, Mesh mesh, double[] binned) {
        for (int j = from; j < to; j++) {
            double position = mesh.position(present.state[j]);
            int cell = EdgeSums.node(present.place[j], layout) * mesh.stateNodes + (int) position;
            double right = position - Math.floor(position);
            binned[cell] += 1 - right;
            binned[cell + 1] += right;
        }
    }

    /** By label node and state node: Σ w Δt φ², Σ w Δt φ φ of the next, and Σ w Δt y φ. By label node: Σ w Δt y². */
    private record Binned(double[] own, double[] withNext, double[] moved, double[] squares) {}

    private void binSteps(Observations readings, int from, int to, Mesh mesh, Binned sums) {
        double perStep = 1 / layout.step();
        double perMove = 1 / layout.move();
        for (int at = from; at < to; at++) {
            if (readings.startsStep(at)) {
                double position = mesh.position(readings.state[at]);
                double right = position - Math.floor(position);
                int node = EdgeSums.node(readings.place[at], layout);
                int cell = node * mesh.stateNodes + (int) position;
                double duration = readings.duration[at] * perStep;
                double move = readings.move[at] * perMove;
                double weight = readings.weight[at];
                sums.own[cell] += weight * duration * (1 - right) * (1 - right);
                sums.own[cell + 1] += weight * duration * right * right;
                sums.withNext[cell] += weight * duration * (1 - right) * right;
                sums.moved[cell] += weight * move * (1 - right);
                sums.moved[cell + 1] += weight * move * right;
                sums.squares[node] += weight * move * move / duration;
                steps++;
            }
        }
    }

    private void addByNode(Observations readings, Mesh mesh, IntFunction<float[][]> nodeRows) {
        int states = mesh.stateNodes;
        double[] own = new double[nodes * states];
        double[] withNext = new double[own.length];
        double[] moved = new double[own.length];
        double[] squares = new double[nodes];
        for (int from = 0; from < readings.size(); from += Observations.AT_ONCE) {
            binSteps(
                    readings,
                    from,
                    Math.min(readings.size(), from + Observations.AT_ONCE),
                    mesh,
                    new Binned(own, withNext, moved, squares));
        }
        float[] left = new float[columns];
        for (int cell = 0; cell < own.length; cell++) {
            if (own[cell] > 0) {
                Arrays.fill(left, 0);
                for (int side = -1; side <= 1; side++) {
                    double weight =
                            side == 0 ? own[cell] : side > 0 ? withNext[cell] : cell > 0 ? withNext[cell - 1] : 0;
                    if (weight > 0) {
                        Products.addScaled(left, (float) weight, nodeRows.apply(cell % states + side)[0]);
                    }
                }
                left[columns - 1] = (float) moved[cell];
                products(cell / states).add(1, left, nodeRows.apply(cell % states)[0]);
            }
        }
        Arrays.fill(left, 0);
        left[columns - 1] = 1;
        IntStream.range(0, nodes)
                .filter(node -> squares[node] > 0)
                .forEach(node -> products(node).add(squares[node], left, left));
    }

    private void write(Sources sources, double[] states, int offset, float[][] rows) {
        for (int axis = 0; axis < rows.length; axis++) {
            Arrays.fill(rows[axis], 0);
            grid.free().fields(states, offset, axis, scratch, fields);
            for (int s = 0; s < fields.length; s++) {
                rows[axis][nodes * PlainForces.COUNT + s] = (float) fields[s];
            }
        }
        if (rows.length == 1) {
            addOnLine(sources, states[offset], rows[0]);
        } else {
            addInSpace(sources, states, offset, rows);
        }
    }

    private void addInSpace(Sources sources, double[] states, int offset, float[][] rows) {
        ForceBasis force = grid.force();
        float[] values = new float[PlainForces.COUNT];
        for (int first = 0, end = 0; first < sources.size; first = end) {
            while (end < sources.size && sources.state[end] == sources.state[first]) {
                end++;
            }
            Arrays.fill(values, 0);
            double z = force.argument(states, offset, sources.states, sources.state[first] * rows.length, direction);
            force.plain().add((float) z, 1, values, 0);
            for (int axis = 0; axis < rows.length; axis++) {
                float[] row = rows[axis];
                for (int j = first; j < end; j++) {
                    float weight = (float) direction[axis] * sources.mass[j];
                    for (int k = 0; k < PlainForces.COUNT; k++) {
                        row[sources.node[j] * PlainForces.COUNT + k] += weight * values[k];
                    }
                }
            }
        }
    }

    private void addOnLine(Sources sources, double state, float[] row) {
        PlainForces plain = grid.force().plain();
        Wrap wrap = layout.wrap();
        double perReach = 1 / grid.force().reach();
        for (int j = 0; j < sources.size; j++) {
            float z = (float) (wrap.move(state - sources.states[sources.state[j]]) * perReach);
            plain.add(z, sources.mass[j], row, sources.node[j] * PlainForces.COUNT);
        }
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
