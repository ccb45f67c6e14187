package graphon.report;

import graphon.numerics.Curve;
import graphon.numerics.Interval;
import graphon.numerics.Numbers;
import graphon.numerics.deconvolution.Graphon;
import graphon.numerics.deconvolution.Pairs;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.fields.FieldGrid;
import graphon.protocol.output.Answer;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The pictures of an answer. */
public record Figures(Answer answer) {
    /** Every name that a figure can have. */
    public static final List<String> NAMES = List.of(
            "graphon", "regimes", "matrix", "true-matrix", "over-time", "force", "diffusion", "density", "drift");

    private static final int MATRIX_CELLS = 64;

    /** One picture, or one for each of several times. */
    public record Figure(String name, String caption, List<String> frames) {
        /** The first, middle and last times stand side by side. */
        public String file() {
            return frames.size() == 1
                    ? frames.get(0)
                    : Chart.row(caption, List.of(frames.get(0), frames.get(frames.size() / 2), frames.getLast()));
        }
    }

    /** Of the graphon and the force. */
    public List<Figure> coupling() {
        return Stream.of(graphon(), regimes(), matrix(), trueMatrix(), overTime(), force(), diffusion())
                .flatMap(Optional::stream)
                .toList();
    }

    /** Of the density and the drift. */
    public List<Figure> fields() {
        return estimate()
                .findings()
                .flatMap(Estimate.Findings::fields)
                .flatMap(Estimate.Fields::grid)
                .map(grid -> List.of(
                        field(
                                "density",
                                "Density of the state at each label",
                                grid,
                                grid.density(),
                                Palette.rising(values(grid.density()))),
                        field(
                                "drift",
                                "Drift, " + answer.scale().per() + "; blank where hardly any reading is near",
                                grid,
                                grid.drift(),
                                Palette.signed(values(grid.drift())))))
                .orElse(List.of());
    }

    private Optional<Figure> graphon() {
        return estimate()
                .byLag()
                .map(found -> figure(
                        "graphon",
                        "The graphon g: how strongly two particles are coupled at each lag"
                                + (estimate().changes().isEmpty() ? "" : ", averaged over the regimes"),
                        curve(
                                "The graphon g",
                                lagTitle(found),
                                "g",
                                found.curve(),
                                answer.truth().flatMap(truth -> truth.graphon(estimate())))));
    }

    private Optional<Figure> regimes() {
        List<Estimate> shown = estimate().regimes().stream()
                .filter(regime -> regime.byLag().isPresent())
                .toList();
        List<Curve> curves = shown.stream()
                .map(regime -> regime.byLag().orElseThrow().curve())
                .toList();
        if (curves.isEmpty()) {
            return Optional.empty();
        }
        Chart chart = frame("g in each regime", lagTitle(shown.get(0).byLag().orElseThrow()), "g", curves);
        for (int k = 0; k < shown.size(); k++) {
            Estimate regime = shown.get(k);
            chart.curve(
                    curves.get(k),
                    k + 1,
                    "from "
                            + answer.scale()
                                    .show(regime.findings().orElseThrow().span().low()));
            answer.truth().flatMap(truth -> truth.graphon(regime)).ifPresent(truth -> chart.truth(truth, ""));
        }
        return Optional.of(figure("regimes", "g in each regime between the changes, each on its own scale", chart));
    }

    private Optional<Figure> matrix() {
        return weights()
                .map(weights -> figure(
                        "matrix",
                        "G(u, v): the weight with which a particle at label u is pulled by one at v",
                        matrix("G(u, v)", weights)));
    }

    private Optional<Figure> trueMatrix() {
        return answer.truth()
                .filter(truth ->
                        estimate().curves().isPresent() && estimate().byLag().isEmpty())
                .map(truth -> figure(
                        "true-matrix",
                        "The true G(u, v), on the same scale",
                        matrix("True G(u, v)", truth.weights(estimate()))));
    }

    private Optional<DoubleBinaryOperator> weights() {
        return estimate()
                .curves()
                .map(curves -> (on, from) ->
                        curves.graphon().weight(on, from, findings().layout().labels()));
    }

    private Chart matrix(String name, DoubleBinaryOperator weights) {
        double[] distinct =
                Arrays.stream(estimate().labels()).distinct().sorted().toArray();
        double[] labels = Pairs.sample(distinct, MATRIX_CELLS);
        // No particle pulls itself, so a cell that holds just one stays blank.
        boolean alone = labels.length == estimate().particles();
        Function<DoubleBinaryOperator, double[][]> table = of -> Arrays.stream(labels)
                .mapToObj(from -> Arrays.stream(labels)
                        .map(on -> on == from && alone ? Double.NaN : of.applyAsDouble(on, from))
                        .toArray())
                .toArray(double[][]::new);
        double[] edges = edges(labels);
        Palette palette =
                Palette.rising(Stream.of(table.apply(weights().orElseThrow())).flatMapToDouble(Arrays::stream));
        return new Chart(name, new Axis("label v", ends(edges)), new Axis("label u", ends(edges)), true)
                .map(edges, edges, table.apply(weights), palette);
    }

    private Optional<Figure> overTime() {
        return estimate()
                .findings()
                .flatMap(findings -> findings.course().overTime())
                .map(course -> {
                    List<Interval> spans = course.spans();
                    double[] times = DoubleStream.concat(
                                    spans.stream().mapToDouble(Interval::low),
                                    DoubleStream.of(spans.getLast().high()))
                            .toArray();
                    double[] lags = edges(course.lag());
                    Chart chart = new Chart(
                                    "g over time",
                                    new Axis("time", ends(times), answer.scale().calendar()),
                                    new Axis("lag", ends(lags)),
                                    true)
                            .map(
                                    times,
                                    lags,
                                    course.value(),
                                    Palette.rising(Stream.of(course.value()).flatMapToDouble(Arrays::stream)));
                    estimate().changes().forEach(change -> chart.rule(change.time()));
                    double noise = Arrays.stream(course.halfWidth()).average().orElseThrow();
                    return figure(
                            "over-time",
                            "g over time, each span to about ± " + Numbers.significant(noise, 1)
                                    + (estimate().changes().isEmpty() ? "" : "; dashes mark changes"),
                            chart);
                });
    }

    private Optional<Figure> force() {
        return estimate()
                .curves()
                .flatMap(Estimate.Curves::force)
                .map(force -> figure(
                        "force",
                        "The pair force F on a particle whose state is z above another's",
                        curve(
                                "The pair force F",
                                "difference of states, z",
                                "F, " + answer.scale().per(),
                                force,
                                answer.truth().flatMap(truth -> truth.force(estimate())))));
    }

    private Optional<Figure> diffusion() {
        return estimate()
                .findings()
                .flatMap(Estimate.Findings::fields)
                .flatMap(Estimate.Fields::diffusion)
                .map(noise -> figure(
                        "diffusion",
                        "The noise σ² at each state",
                        frame("The noise", "state", "σ², " + answer.scale().per(), List.of(noise))
                                .curve(noise, 0, "")));
    }

    private Figure field(String name, String caption, FieldGrid grid, double[][][] values, Palette palette) {
        double[] labels = edges(grid.label());
        double[] states = edges(grid.state());
        String state = findings().layout().dimension() > 1 ? "state, first coordinate" : "state";
        return new Figure(
                name,
                caption,
                IntStream.range(0, values.length)
                        .mapToObj(k -> new Chart(
                                        name + " at "
                                                + answer.scale()
                                                        .showRounded(
                                                                grid.time()[k],
                                                                findings().span()),
                                        new Axis("label", ends(labels)),
                                        new Axis(state, ends(states)),
                                        true)
                                .map(labels, states, values[k], palette)
                                .svg())
                        .toList());
    }

    private static Chart curve(String name, String across, String up, Curve curve, Optional<Curve> truth) {
        Chart chart = frame(
                        name,
                        across,
                        up,
                        Stream.concat(Stream.of(curve), truth.stream()).toList())
                .curve(curve, 0, curve.halfWidth().isPresent() ? "estimate, with 95% band" : "estimate");
        return truth.map(known -> chart.truth(known, "truth")).orElse(chart);
    }

    /** Axes that hold the curves and zero, and their bands as far as those leave the curves legible. */
    private static Chart frame(String name, String across, String up, List<Curve> curves) {
        Interval values = extent(curves.stream().flatMapToDouble(curve -> Arrays.stream(curve.value())));
        Interval bands = extent(curves.stream()
                .filter(curve -> curve.halfWidth().isPresent())
                .flatMapToDouble(curve -> IntStream.range(0, curve.at().length)
                        .boxed()
                        .flatMapToDouble(k -> DoubleStream.of(curve.lower(k), curve.upper(k)))));
        Interval most = values.padded(values.length() / 2);
        Interval shown = values.union(new Interval(most.clamp(bands.low()), most.clamp(bands.high())));
        return new Chart(
                name,
                new Axis(across, ends(curves.get(0).at())),
                new Axis(up, shown.padded(shown.length() / 20)),
                false);
    }

    private static Interval extent(DoubleStream values) {
        DoubleSummaryStatistics all = DoubleStream.concat(values, DoubleStream.of(0))
                .filter(Double::isFinite)
                .summaryStatistics();
        return new Interval(all.getMin(), all.getMax());
    }

    /** Of the cells round ascending points. */
    private static double[] edges(double[] points) {
        int last = points.length - 1;
        if (last == 0) {
            return new double[] {points[0] / 2, points[0] * 3 / 2};
        }
        return IntStream.rangeClosed(0, points.length)
                .mapToDouble(k -> k == 0
                        ? (3 * points[0] - points[1]) / 2
                        : k > last ? (3 * points[last] - points[last - 1]) / 2 : (points[k - 1] + points[k]) / 2)
                .toArray();
    }

    private static Interval ends(double[] ascending) {
        return new Interval(ascending[0], ascending[ascending.length - 1]);
    }

    private static DoubleStream values(double[][][] field) {
        return Stream.of(field).flatMap(Stream::of).flatMapToDouble(Arrays::stream);
    }

    private static String lagTitle(Graphon.ByLag graphon) {
        return graphon.directed() ? "lag, u − v" : "lag, |u − v|";
    }

    private static Figure figure(String name, String caption, Chart chart) {
        return new Figure(name, caption, List.of(chart.svg()));
    }

    private Estimate estimate() {
        return answer.estimate();
    }

    private Estimate.Findings findings() {
        return estimate().findings().orElseThrow();
    }
}
