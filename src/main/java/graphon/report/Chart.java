package graphon.report;

import com.samskivert.mustache.Escapers;
import graphon.numerics.Curve;
import graphon.numerics.Interval;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Draws one chart as SVG. It stands alone in black on any paper; a page may restyle it by its classes. The report and
 * the dashboard both show these.
 */
final class Chart {
    static final int WIDTH = 460;
    static final int HEIGHT = 320;

    /** Okabe and Ito's colours, which the colour-blind can tell apart. */
    private static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9");

    private static final int LEFT = 66;
    private static final int BOTTOM = HEIGHT - 44;
    private static final int BAR = 70;
    private static final int LINE = 17;

    private final String name;
    private final Axis x;
    private final Axis y;
    private final int right;
    private final int top;
    private final StringBuilder inside = new StringBuilder();
    private final StringBuilder outside = new StringBuilder();
    private int keys;

    /** A chart of a map has room for its scale of colours, and a heading. */
    Chart(String name, Axis x, Axis y, boolean isMap) {
        this.name = name;
        this.x = x;
        this.y = y;
        right = WIDTH - 14 - (isMap ? BAR : 0);
        top = isMap ? 26 : 12;
        if (isMap) {
            text((LEFT + right) / 2.0, 16, "middle", name, "");
        } else if (y.range().contains(0)) {
            inside.append("<path d='M" + LEFT + " " + round(down(0)) + "H" + right
                    + "' stroke='currentColor' opacity='.25'/>");
        }
    }

    /** A curve with its band, if it has one. */
    Chart curve(Curve curve, int series, String key) {
        String colour = COLOURS.get(series % COLOURS.size());
        if (curve.halfWidth().isPresent()) {
            int last = curve.at().length - 1;
            String outline = IntStream.rangeClosed(0, 2 * last + 1)
                    .mapToObj(k -> k <= last
                            ? point(curve.at()[k], curve.upper(k))
                            : point(curve.at()[2 * last + 1 - k], curve.lower(2 * last + 1 - k)))
                    .collect(Collectors.joining(" "));
            inside.append("<polygon class='band s" + series + "' points='" + outline + "' fill='" + colour
                    + "' fill-opacity='.22'/>");
        }
        return line(curve, "class='curve s" + series + "' stroke='" + colour + "' stroke-width='2'", key);
    }

    Chart truth(Curve curve, String key) {
        return line(curve, "class='truth' stroke='currentColor' stroke-width='1.3' stroke-dasharray='5 4'", key);
    }

    private Chart line(Curve curve, String style, String key) {
        String points = IntStream.range(0, curve.at().length)
                .filter(k -> Double.isFinite(curve.value()[k]))
                .mapToObj(k -> point(curve.at()[k], curve.value()[k]))
                .collect(Collectors.joining(" "));
        inside.append("<polyline points='" + (curve.at().length == 1 ? points + " " : "") + points
                + "' fill='none' stroke-linecap='round' stroke-linejoin='round' " + style + "/>");
        if (!key.isEmpty()) {
            int level = top + LINE * ++keys;
            outside.append("<path d='M" + (right - 34) + " " + (level - 4) + "h24' "
                    + style.replace("class='curve", "class='key") + "/>");
            text(right - 40, level, "end", key, " font-size='12'");
        }
        return this;
    }

    /** {@code values[i][j]} fills the cell between the edges i and i + 1 across, and j and j + 1 up. */
    Chart map(double[] across, double[] up, double[][] values, Palette palette) {
        Map<Integer, StringBuilder> paths = new TreeMap<>();
        for (int i = 0; i < values.length; i++) {
            long left = Math.round(across(across[i]));
            long width = Math.round(across(across[i + 1])) - left;
            for (int from = 0, to = 1; from < values[i].length; to++) {
                int step = palette.step(values[i][from]);
                if (to == values[i].length || palette.step(values[i][to]) != step) {
                    paths.computeIfAbsent(step, any -> new StringBuilder())
                            .append("M" + left + " " + Math.round(down(up[from])) + "h" + width + "V"
                                    + Math.round(down(up[to])) + "h" + -width + "z");
                    from = to;
                }
            }
        }
        paths.remove(-1);
        paths.forEach((step, path) -> inside.append(
                "<path d='" + path + "' fill='" + palette.colour(step) + "' shape-rendering='crispEdges'/>"));
        return scale(palette);
    }

    private Chart scale(Palette palette) {
        double height = (double) (BOTTOM - top) / Palette.STEPS;
        for (int step = 0; step < Palette.STEPS; step++) {
            outside.append("<path d='M" + (right + 10) + " " + round(BOTTOM - step * height) + "h12V"
                    + round(BOTTOM - (step + 1) * height) + "h-12z' fill='" + palette.colour(step)
                    + "' shape-rendering='crispEdges'/>");
        }
        Axis values = new Axis("", palette.range());
        values.marks()
                .forEach(mark -> text(
                        right + 27,
                        BOTTOM - values.share(mark.value()) * (BOTTOM - top) + 4,
                        "start",
                        mark.text(),
                        ""));
        return this;
    }

    /** Marks a value of x from top to bottom. */
    Chart rule(double at) {
        inside.append("<path class='change' d='M" + round(across(at)) + " " + top + "V" + BOTTOM
                + "' stroke='#fff' stroke-width='2' stroke-dasharray='6 4'/>");
        return this;
    }

    String svg() {
        StringBuilder frame = new StringBuilder("M" + LEFT + " " + top + "H" + right + "V" + BOTTOM + "H" + LEFT + "z");
        for (Axis.Mark mark : x.marks()) {
            frame.append("M" + round(across(mark.value())) + " " + BOTTOM + "v4");
            text(
                    across(mark.value()),
                    BOTTOM + 18,
                    across(mark.value()) > WIDTH - 30 ? "end" : "middle",
                    mark.text(),
                    "");
        }
        for (Axis.Mark mark : y.marks()) {
            frame.append("M" + LEFT + " " + round(down(mark.value())) + "h-4");
            text(
                    LEFT - 7,
                    down(mark.value()) + 4,
                    "end",
                    mark.text(),
                    mark.text().length() > 6 ? " font-size='10'" : "");
        }
        text((LEFT + right) / 2.0, HEIGHT - 7, "middle", x.title(), "");
        text(-(top + BOTTOM) / 2.0, 13, "middle", y.title(), " transform='rotate(-90)'");
        String box = (right - LEFT) + "' height='" + (BOTTOM - top);
        // The inner element clips what runs off the axes.
        return open(WIDTH, name) + "<svg x='" + LEFT + "' y='" + top + "' width='" + box + "' viewBox='" + LEFT + " "
                + top + " " + (right - LEFT) + " " + (BOTTOM - top) + "'>" + inside + "</svg><path d='" + frame
                + "' fill='none' stroke='currentColor' stroke-width='.8'/>" + outside + "</svg>";
    }

    /** Charts side by side, as one. */
    static String row(String name, List<String> charts) {
        return open(WIDTH * charts.size(), name)
                + IntStream.range(0, charts.size())
                        .mapToObj(k -> "<g transform='translate(" + k * WIDTH + ")'>" + charts.get(k) + "</g>")
                        .collect(Collectors.joining())
                + "</svg>";
    }

    private static String open(int width, String name) {
        return "<svg xmlns='http://www.w3.org/2000/svg' width='" + width + "' height='" + HEIGHT + "' viewBox='0 0 "
                + width + " " + HEIGHT + "' role='img' aria-label='" + Escapers.HTML.escape(name)
                + "' font-family='Helvetica, Arial, sans-serif' font-size='13' fill='currentColor'>";
    }

    private void text(double left, double baseline, String anchor, String text, String style) {
        outside.append("<text x='" + round(left) + "' y='" + round(baseline) + "' text-anchor='" + anchor + "'" + style
                + ">" + Escapers.HTML.escape(text) + "</text>");
    }

    private String point(double valueX, double valueY) {
        return round(across(valueX)) + "," + round(down(valueY));
    }

    private double across(double value) {
        return LEFT + x.share(value) * (right - LEFT);
    }

    private double down(double value) {
        return BOTTOM - new Interval(-9, 9).clamp(y.share(value)) * (BOTTOM - top);
    }

    private static String round(double position) {
        return Double.toString(Math.rint(10 * position) / 10);
    }
}
