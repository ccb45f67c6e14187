package graphon.report;

import graphon.numerics.Curve;
import graphon.numerics.Interval;
import graphon.numerics.Numbers;
import graphon.numerics.deconvolution.Coupling;
import graphon.numerics.deconvolution.Deconvolution;
import graphon.numerics.deconvolution.Graphon;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Question;
import graphon.numerics.fields.Bandwidths;
import graphon.numerics.fields.KernelFields;
import graphon.numerics.intake.Fate;
import graphon.protocol.output.Answer;
import graphon.protocol.settings.TimeScale;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** An answer in words, for the terminal and the page. */
public record Facts(Answer answer) {
    public record Fact(String heading, String text) {}

    /** What was read, and the verdict. */
    public List<Fact> overview() {
        List<Fact> facts = new ArrayList<>(List.of(new Fact("Readings", counts())));
        estimate()
                .findings()
                .ifPresent(findings -> facts.add(new Fact(
                        "Time",
                        span(findings.span()) + ", every "
                                + scale().showDuration(findings.layout().step()))));
        return facts;
    }

    /** The graphon, the force and their changes. */
    public List<Fact> coupling() {
        List<Fact> facts = new ArrayList<>();
        estimate().curves().ifPresent(curves -> {
            facts.add(new Fact(
                    "Graphon",
                    curves.graphon() instanceof Graphon.ByLag byLag
                            ? graphon(byLag)
                            : "G(u, v), scaled by its mean between neighbouring labels."));
            curves.measures().ifPresent(found -> {
                facts.add(new Fact(
                        "Range", figure(found.range()) + " in lag: the width of a box with g's height and area"));
                facts.add(new Fact(
                        "Strength",
                        figure(found.strength()) + " " + scale().per()
                                + ": how fast the others pull a displaced particle back"));
            });
            curves.force()
                    .ifPresent(force -> facts.add(new Fact(
                            "Force",
                            force(
                                    force,
                                    estimate()
                                            .findings()
                                            .orElseThrow()
                                            .fit()
                                            .coupling()
                                            .usualGap()))));
        });
        answer.truth()
                .flatMap(truth -> truth.error(estimate()))
                .ifPresent(error -> facts.add(new Fact("Truth", "g is " + Numbers.percent(error) + " off")));
        estimate()
                .changes()
                .forEach(change -> facts.add(new Fact(
                        "Change",
                        "by " + Numbers.percent(change.size()) + " at " + scale().show(change.time()) + ", found at "
                                + scale().show(change.detected()))));
        estimate().regimes().forEach(regime -> facts.add(new Fact("Regime", regime(regime))));
        return facts;
    }

    /** The noise, the checks of the fit, and the density and drift. */
    public List<Fact> diagnostics() {
        List<Fact> facts = new ArrayList<>();
        estimate().findings().ifPresent(findings -> {
            facts.add(new Fact(
                    "Noise", "sigma^2 = " + Numbers.brief(findings.fit().diffusion()) + " " + scale().per()));
            facts.add(new Fact("Checks", checks(findings.fit())));
            findings.fields().ifPresent(fields -> {
                Bandwidths density = fields.bandwidths().density();
                Bandwidths drift = fields.bandwidths().drift();
                facts.add(new Fact(
                        "Bandwidths",
                        "density: label " + Numbers.brief(density.label()) + ", state " + Numbers.brief(density.state())
                                + "; drift: time " + scale().showDuration(drift.time()) + ", label "
                                + Numbers.brief(drift.label()) + ", state " + Numbers.brief(drift.state())));
                for (int k = 0; k < fields.points().size(); k++) {
                    facts.add(new Fact(
                            "Point " + (k + 1),
                            point(
                                    answer.settings().question().points().get(k),
                                    fields.points().get(k))));
                }
            });
        });
        return facts;
    }

    String span(Interval span) {
        return scale().show(span.low()) + " to " + scale().show(span.high());
    }

    private String regime(Estimate regime) {
        return span(regime.findings().orElseThrow().span()) + ": "
                + regime.curves()
                        .flatMap(Estimate.Curves::measures)
                        .map(found -> "range " + figure(found.range()) + ", strength " + figure(found.strength()))
                        .orElse(regime.status().word());
    }

    private String counts() {
        int runs = estimate().population().runs();
        return Numbers.count(estimate().readings().of(Fate.ACCEPTED)) + " accepted, from "
                + Numbers.count(estimate().particles()) + " particles"
                + (runs > 1 ? " in " + Numbers.count(runs) + " runs" : "")
                + estimate().readings().byName().entrySet().stream()
                        .filter(count -> count.getValue() > 0
                                && !Set.of("accepted", "setAside").contains(count.getKey()))
                        .map(count -> "; " + Numbers.count(count.getValue()) + " " + count.getKey())
                        .collect(Collectors.joining());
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

    private static String graphon(Graphon.ByLag byLag) {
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
                + ") = " + Numbers.brief(above) + " " + scale().per();
    }

    private String point(Question.Point point, KernelFields.Value value) {
        return "t = " + scale().show(point.time()) + ", label " + Numbers.significant(point.label(), 8) + ", state "
                + list(point.state().stream().mapToDouble(Double::doubleValue)) + ": density "
                + list(DoubleStream.of(value.density()))
                + ", drift " + list(Arrays.stream(value.drift()));
    }

    private static String list(DoubleStream values) {
        return values.mapToObj(value -> Double.isFinite(value) ? Numbers.brief(value) : "unknown")
                .collect(Collectors.joining(", "));
    }

    private Estimate estimate() {
        return answer.estimate();
    }

    private TimeScale scale() {
        return answer.scale();
    }
}
