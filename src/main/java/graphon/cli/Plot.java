package graphon.cli;

import graphon.numerics.Curve;
import graphon.numerics.Interval;
import graphon.numerics.Numbers;
import graphon.numerics.deconvolution.Graphon;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The graphon as a picture in plain ASCII, which every terminal and log can show. */
final class Plot {
    private static final int WIDTH = 66;
    private static final int HEIGHT = 15;
    private static final int MARGIN = 7;

    private final char[][] canvas = new char[HEIGHT][WIDTH];
    private final double[] lags;
    private final double top;
    private final double perRow;

    private Plot(Curve graphon, List<Curve> all) {
        lags = new Interval(graphon.at()[0], graphon.at()[graphon.at().length - 1]).points(WIDTH);
        DoubleSummaryStatistics values = all.stream()
                .flatMapToDouble(curve -> Arrays.stream(curve.value()))
                .summaryStatistics();
        double high = Math.max(0, values.getMax());
        double low = Math.min(0, values.getMin());
        // Zero falls on a row, with one to spare below it for the band.
        int rowsAbove = (int) Math.max(1, Math.round((HEIGHT - 2) * high / (high - low)));
        top = high;
        perRow = high / rowsAbove;
        Stream.of(canvas).forEach(row -> Arrays.fill(row, ' '));
    }

    static List<String> lines(Graphon graphon, Optional<Curve> truth) {
        return graphon instanceof Graphon.General general
                ? HeatMap.lines(general)
                : lines(((Graphon.ByLag) graphon).curve(), truth);
    }

    private static List<String> lines(Curve graphon, Optional<Curve> truth) {
        Plot plot = new Plot(
                graphon, Stream.concat(Stream.of(graphon), truth.stream()).toList());
        Optional<Curve> half = graphon.halfWidth().map(widths -> new Curve(graphon.at(), widths, Optional.empty()));
        for (int column = 0; column < WIDTH; column++) {
            double lag = plot.lags[column];
            double value = graphon.interpolate(lag);
            double width = half.map(curve -> curve.interpolate(lag)).orElse(0.0);
            for (int row = plot.row(value + width); row <= plot.row(value - width); row++) {
                plot.canvas[row][column] = ':';
            }
            if (truth.isPresent()) {
                plot.canvas[plot.row(truth.get().interpolate(lag))][column] = 'o';
            }
            char[] row = plot.canvas[plot.row(value)];
            row[column] = row[column] == 'o' ? '@' : '*';
        }
        return plot.framed(
                "* g" + (half.isPresent() ? "   : 95% band" : "") + (truth.isPresent() ? "   o truth   @ both" : ""));
    }

    private int row(double value) {
        return Math.clamp(Math.round((top - value) / perRow), 0, HEIGHT - 1);
    }

    private List<String> framed(String legend) {
        List<String> lines = new ArrayList<>();
        int zero = row(0);
        for (int row = 0; row < HEIGHT; row++) {
            boolean marked = row == 0 || row == zero || row == zero / 2 || (row == HEIGHT - 1 && row > zero + 1);
            String mark = marked ? Numbers.significant((zero - row) * perRow, 2) : "";
            lines.add((" ".repeat(Math.max(0, MARGIN - mark.length())) + mark + " |" + new String(canvas[row]))
                    .stripTrailing());
        }
        StringBuilder ticks = new StringBuilder(" ".repeat(MARGIN) + " +");
        StringBuilder marks = new StringBuilder(" ".repeat(MARGIN - 3) + "lag  ");
        for (int column = 0; column < WIDTH; column++) {
            ticks.append(column % 13 == 0 ? '+' : '-');
            if (column % 13 == 0 && marks.length() <= MARGIN + 2 + column) {
                marks.append(" ".repeat(MARGIN + 2 + column - marks.length())).append(Numbers.brief(lags[column]));
            }
        }
        lines.addAll(List.of(ticks.toString(), marks.toString(), " ".repeat(MARGIN + 2) + legend));
        return lines;
    }
}
