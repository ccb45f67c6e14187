package graphon.cli;

import graphon.numerics.Numbers;
import graphon.numerics.deconvolution.Curve;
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
            add(lines, "Graphon", graphon(curves));
            curves.force()
                    .ifPresent(force -> add(
                            lines,
                            "Force",
                            force(force, findings.fit().coupling().usualGap())));
        });
        truth.flatMap(system -> system.error(estimate))
                .ifPresent(error -> add(lines, "Truth", "g is " + Numbers.percent(error) + " off"));
        add(lines, "Noise", "sigma^2 = " + Numbers.brief(findings.fit().diffusion()) + perTime());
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

    private String graphon(Estimate.Curves curves) {
        Curve g = curves.graphon();
        int last = IntStream.range(0, g.at().length)
                .filter(k -> Math.abs(g.value()[k]) >= question.g0() / 10)
                .boxed()
                .max(Comparator.comparingDouble(k -> Math.abs(g.at()[k])))
                .orElse(0);
        double reach = Math.abs(g.at()[last]);
        return "g = " + Numbers.brief(question.g0()) + " at lag " + Numbers.brief(curves.scaledAt())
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
