package graphon.protocol.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import graphon.numerics.Curve;
import graphon.numerics.changes.OverTime;
import graphon.numerics.deconvolution.Graphon;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.fields.FieldGrid;
import graphon.numerics.simulation.Truth;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An estimate as CSV tables with one value to a row. They hold numbers and ISO times alone, and no text of the user's.
 * A value that is not known is an empty cell, and a table that the estimate lacks has only its header.
 */
public final class TidyTables {
    private final Answer answer;
    private final Map<String, String> tables = new LinkedHashMap<>();

    private TidyTables(Answer answer) {
        this.answer = answer;
    }

    /** By file name. */
    public static Map<String, String> of(Answer answer) {
        return new TidyTables(answer).all();
    }

    private Map<String, String> all() {
        Estimate estimate = answer.estimate();
        Optional<Graphon> graphon = estimate.curves().map(Estimate.Curves::graphon);
        if (graphon.isPresent() && graphon.get() instanceof Graphon.General general) {
            add("graphon", "u,v,value,lower,upper", pairs(general));
        } else {
            addCurve("graphon", "lag", estimate.byLag().map(Graphon.ByLag::curve), truth -> truth.graphon(estimate));
        }
        addCurve("force", "z", estimate.curves().flatMap(Estimate.Curves::force), truth -> truth.force(estimate));
        Optional<Estimate.Fields> fields = estimate.findings().flatMap(Estimate.Findings::fields);
        Optional<FieldGrid> grid = fields.flatMap(Estimate.Fields::grid);
        add("density", "time,label,state,density", grid.stream().flatMap(found -> cells(found, found.density())));
        add("drift", "time,label,state,drift", grid.stream().flatMap(found -> cells(found, found.drift())));
        add(
                "diffusion",
                "state,value",
                fields.flatMap(Estimate.Fields::diffusion).stream()
                        .flatMap(curve -> indices(curve.at().length).map(k -> row(curve.at()[k], curve.value()[k]))));
        add(
                "over-time",
                "from,to,lag,value",
                estimate.findings().flatMap(found -> found.course().overTime()).stream()
                        .flatMap(this::spans));
        return tables;
    }

    private void addCurve(String name, String axis, Optional<Curve> curve, Function<Truth, Optional<Curve>> known) {
        Optional<Curve> truth = answer.truth().flatMap(known);
        add(
                name,
                axis + ",value,lower,upper" + (truth.isPresent() ? ",truth" : ""),
                curve.stream()
                        .flatMap(found -> indices(found.at().length).map(k -> {
                            double half =
                                    found.halfWidth().map(widths -> widths[k]).orElse(Double.NaN);
                            double value = found.value()[k];
                            return Stream.concat(
                                    row(found.at()[k], value, value - half, value + half),
                                    truth.stream().flatMap(exact -> row(exact.value()[k])));
                        })));
    }

    private static Stream<Stream<String>> pairs(Graphon.General general) {
        double[] label = general.label();
        return indices(label.length)
                .flatMap(u -> indices(label.length).map(v -> {
                    double value = general.value()[u][v];
                    return row(
                            label[u],
                            label[v],
                            value,
                            value - general.halfWidth()[u][v],
                            value + general.halfWidth()[u][v]);
                }));
    }

    private Stream<Stream<String>> cells(FieldGrid grid, double[][][] values) {
        return indices(grid.time().length)
                .flatMap(k -> indices(grid.label().length)
                        .flatMap(u -> indices(grid.state().length)
                                .map(x -> Stream.concat(
                                        Stream.of(answer.scale().show(grid.time()[k])),
                                        row(grid.label()[u], grid.state()[x], values[k][u][x])))));
    }

    private Stream<Stream<String>> spans(OverTime course) {
        return indices(course.spans().size())
                .flatMap(k -> indices(course.lag().length)
                        .map(lag -> Stream.concat(
                                Stream.of(
                                                course.spans().get(k).low(),
                                                course.spans().get(k).high())
                                        .map(answer.scale()::show),
                                row(course.lag()[lag], course.value()[k][lag]))));
    }

    private void add(String name, String header, Stream<Stream<String>> rows) {
        StringWriter text = new StringWriter();
        CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .bufferSize(0)
                .build(text);
        csv.writeRecord(header.split(",", -1));
        rows.forEach(row -> csv.writeRecord(row.toList()));
        tables.put(name + ".csv", text.toString());
    }

    private static Stream<String> row(double... values) {
        return Arrays.stream(values)
                .mapToObj(value ->
                        Double.isFinite(value) ? tools.jackson.core.io.NumberOutput.toString(value, true) : "");
    }

    private static Stream<Integer> indices(int count) {
        return IntStream.range(0, count).boxed();
    }
}
