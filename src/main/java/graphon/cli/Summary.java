package graphon.cli;

import graphon.numerics.estimate.Estimate;
import graphon.protocol.output.Answer;
import graphon.report.Facts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An answer for a person at a terminal. */
final class Summary {
    private static final int WIDTH = 88;
    private static final int HEADING = 11;

    private Summary() {}

    static List<String> lines(Answer answer) {
        Estimate estimate = answer.estimate();
        Facts facts = new Facts(answer);
        List<String> lines = new ArrayList<>();
        answer.account()
                .ifPresent(
                        account -> lines.add(answer.source() + ": " + String.join("\n  ", account.sentences()) + "\n"));
        facts.overview().forEach(fact -> add(lines, fact));
        add(lines, new Facts.Fact("Verdict", estimate.status().word()));
        estimate.curves().ifPresent(curves -> {
            lines.add("");
            lines.addAll(Plot.lines(curves.graphon(), answer.truth().flatMap(truth -> truth.graphon(estimate))));
            lines.add("");
        });
        Stream.concat(facts.coupling().stream(), facts.diagnostics().stream()).forEach(fact -> add(lines, fact));
        estimate.notes().forEach(note -> add(lines, new Facts.Fact("Note", note)));
        answer.damaged().stream().skip(1).forEach(fault -> add(lines, new Facts.Fact("Damaged", fault)));
        return lines;
    }

    private static void add(List<String> lines, Facts.Fact fact) {
        StringBuilder line = new StringBuilder(
                fact.heading() + " ".repeat(Math.max(0, HEADING - fact.heading().length())));
        for (String word : fact.text().split(" ", -1)) {
            if (line.length() + word.length() >= WIDTH) {
                lines.add(line.toString());
                line = new StringBuilder(" ".repeat(HEADING));
            }
            line.append(' ').append(word);
        }
        lines.add(line.toString());
    }
}
