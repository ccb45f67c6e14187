package graphon.cli;

import graphon.numerics.Curve;
import graphon.numerics.Interval;
import graphon.numerics.Numbers;
import graphon.numerics.deconvolution.Graphon;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A general graphon as a picture in plain ASCII: the darker, the stronger. */
final class HeatMap {
    private static final String SHADES = " .:-=+*#%@";
    private static final int ROWS = 20;
    private static final int COLUMNS = 44;
    private static final int MARGIN = 7;

    private HeatMap() {}

    static List<String> lines(Graphon.General graphon) {
        double[] labels = graphon.label();
        Interval range = new Interval(labels[0], labels[labels.length - 1]);
        double top =
                Stream.of(graphon.value()).flatMapToDouble(Arrays::stream).max().orElseThrow();
        List<String> lines = new ArrayList<>();
        for (double on : range.points(ROWS)) {
            String mark = lines.isEmpty() || lines.size() == ROWS - 1 ? Numbers.brief(on) : "";
            StringBuilder line = new StringBuilder(" ".repeat(Math.max(0, MARGIN - mark.length())) + mark + " |");
            for (double from : range.points(COLUMNS)) {
                double share = graphon.value()[Curve.nearest(labels, on)][Curve.nearest(labels, from)] / top;
                line.append(SHADES.charAt((int) Math.round(Math.max(0, share) * (SHADES.length() - 1))));
            }
            lines.add(line + "|");
        }
        lines.add(" ".repeat(MARGIN + 2) + "G by label, both ways. '" + SHADES + "' runs from 0 to "
                + Numbers.brief(top) + ".");
        return lines;
    }
}
