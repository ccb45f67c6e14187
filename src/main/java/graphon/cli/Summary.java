package graphon.cli;

import graphon.numerics.Curve;
import graphon.numerics.Numbers;
import graphon.numerics.deconvolution.Coupling;
import graphon.numerics.deconvolution.Deconvolution;
import graphon.numerics.deconvolution.Graphon;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Question;
import graphon.numerics.fields.Bandwidths;
import graphon.numerics.fields.KernelFields;
import graphon.numerics.intake.Counts;
import graphon.numerics.intake.Fate;
import graphon.numerics.simulation.Truth;
import graphon.protocol.table.CalendarTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** An estimate for a person at a terminal. */
record Summary(Estimate estimate, Question question, boolean calendar, Optional<Truth> truth) {
    private static final int WIDTH = 88;
    private static final int HEADING = 11;

    List<String> lines() {
        Estimate.Findings findings = estimate.findings().orElseThrow();
        List<String> lines = new ArrayList<>();
        add(lines, "Readings", counts());
        add(
                lines,
                "Time",
                time(findings.span().low()) + " to " + time(findings.span().high()) + ", every "
                        + duration(findings.layout().step()));
        add(lines, "Verdict", estimate.status().word());
        estimate.curves().ifPresent(curves -> {
            lines.add("");
            lines.addAll(Plot.lines(curves.graphon(), truth.flatMap(system -> system.graphon(estimate))));
            lines.add("");
            add(
                    lines,
                    "Graphon",
                    curves.graphon() instanceof Graphon.ByLag byLag
                            ? graphon(byLag)
                            : "G(u, v), scaled by its mean between neighbouring labels.");
            curves.measures().ifPresent(found -> {
                add(lines, "Range", figure(found.range()) + " in lag: the width of a box with g's height and area");
                add(
                        lines,
                        "Strength",
                        figure(found.strength()) + perTime() + ": how fast the others pull a displaced particle back");
            });
            curves.force()
                    .ifPresent(force -> add(
                            lines,
                            "Force",
                            force(force, findings.fit().coupling().usualGap())));
        });
        truth.flatMap(system -> system.error(estimate))
                .ifPresent(error -> add(lines, "Truth", "g is " + Numbers.percent(error) + " off"));
        add(lines, "Noise", "sigma^2 = " + Numbers.brief(findings.fit().diffusion()) + perTime());
        add(lines, "Checks", checks(findings.fit()));
        findings.fields().ifPresent(fields -> {
            Bandwidths density = fields.bandwidths().density();
            Bandwidths drift = fields.bandwidths().drift();
            add(
                    lines,
                    "Bandwidths",
                    "density: label " + Numbers.brief(density.label()) + ", state " + Numbers.brief(density.state())
                            + "; drift: time " + duration(drift.time()) + ", label " + Numbers.brief(drift.label())
                            + ", state " + Numbers.brief(drift.state()));
            for (int k = 0; k < fields.points().size(); k++) {
                add(
                        lines,
                        "Point " + (k + 1),
                        point(question.points().get(k), fields.points().get(k)));
            }
        });
        estimate.notes().forEach(note -> add(lines, "Note", note));
        return lines;
    }

    private String counts() {
        Counts counts = estimate.readings();
        StringBuilder text = new StringBuilder(Numbers.count(counts.of(Fate.ACCEPTED)) + " accepted, from "
                + Numbers.count(estimate.particles()) + " particles");
        for (Map.Entry<String, Long> other : List.of(
                Map.entry("duplicate", counts.of(Fate.DUPLICATE)),
                Map.entry("late", counts.of(Fate.LATE)),
                Map.entry("rejected", counts.rejected()))) {
            text.append(other.getValue() > 0 ? "; " + Numbers.count(other.getValue()) + " " + other.getKey() : "");
        }
        return text.toString();
    }

    private static String figure(Coupling.Figure figure) {
        return Numbers.brief(figure.value()) + " +- " + Numbers.significant(figure.halfWidth(), 2);
    }

    private static String checks(Deconvolution fit) {
        String heldOut = fit.heldOut().stream()
                .mapToObj(share -> "the interaction explains " + Numbers.percent(Math.max(0, share))
                        + " of the movement in held-out time; ")
                .collect(Collectors.joining());
        return heldOut + "successive residuals correlate by "
                + String.format(
                        Locale.ROOT, "%.2f", Math.rint(100 * fit.residuals().successive()) / 100 + 0.0);
    }

    private String graphon(Graphon.ByLag byLag) {
        Curve g = byLag.curve();
        double height = g.interpolate(byLag.scaledAt());
        int last = IntStream.range(0, g.at().length)
                .filter(k -> Math.abs(g.value()[k]) >= Math.abs(height) / 10)
                .boxed()
                .max(Comparator.comparingDouble(k -> Math.abs(g.at()[k])))
                .orElse(0);
        double reach = Math.abs(g.at()[last]);
        return "g = " + Numbers.brief(height) + " at lag " + Numbers.brief(byLag.scaledAt())
                + (reach < g.at()[g.at().length - 1]
                        ? ", and below a tenth of that beyond lag " + Numbers.brief(reach)
                        : "")
                + ". Lags are in the labels' units.";
    }

    private String force(Curve force, double gap) {
        double below = force.interpolate(-gap);
        double above = force.interpolate(gap);
        String kind = below > 0 && above < 0 ? "restoring" : below < 0 && above > 0 ? "repelling" : "one-sided";
        return kind + ": F(" + Numbers.brief(-gap) + ") = " + Numbers.brief(below) + " and F(" + Numbers.brief(gap)
                + ") = " + Numbers.brief(above) + perTime();
    }

    private String point(Question.Point point, KernelFields.Value value) {
        return "t = " + time(point.time()) + ", label " + Numbers.significant(point.label(), 8) + ", state "
                + list(point.state().stream().mapToDouble(Double::doubleValue)) + ": density "
                + list(DoubleStream.of(value.density()))
                + ", drift " + list(Arrays.stream(value.drift()));
    }

    private static String list(DoubleStream values) {
        return values.mapToObj(value -> Double.isFinite(value) ? Numbers.brief(value) : "unknown")
                .collect(Collectors.joining(", "));
    }

    private String time(double time) {
        return calendar ? CalendarTime.iso(time) : Numbers.significant(time, 12);
    }

    private String duration(double span) {
        if (!calendar) {
            return Numbers.brief(span);
        }
        return span >= 86_400
                ? Numbers.brief(span / 86_400) + " d"
                : span >= 3600
                        ? Numbers.brief(span / 3600) + " h"
                        : span >= 60 ? Numbers.brief(span / 60) + " min" : Numbers.brief(span) + " s";
    }

    private String perTime() {
        return calendar ? " per second" : " per unit of time";
    }

    private static void add(List<String> lines, String heading, String text) {
        StringBuilder line = new StringBuilder(heading + " ".repeat(Math.max(0, HEADING - heading.length())));
        for (String word : text.split(" ", -1)) {
            if (line.length() + word.length() >= WIDTH) {
                lines.add(line.toString());
                line = new StringBuilder(" ".repeat(HEADING));
            }
            line.append(' ').append(word);
        }
        lines.add(line.toString());
    }
}
