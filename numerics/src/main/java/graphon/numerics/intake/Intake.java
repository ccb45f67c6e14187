package graphon.numerics.intake;

import graphon.numerics.InputException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The way in: holds the first readings until they settle a {@link Layout}, then judges each reading and routes it to
 * its particle's cohort. Lateness is judged here, reading by reading, so that it cannot depend on batches or cohorts.
 */
public final class Intake {
    private final Model model;
    private final int cohortSize;
    private final Roster roster = new Roster();
    private final Deque<Readings> opening = new ArrayDeque<>();
    private @Nullable Survey survey;
    private @Nullable Layout layout;
    private int dimension;
    private double newest = Double.NEGATIVE_INFINITY;
    private double watermark = Double.NEGATIVE_INFINITY;

    public Intake(Model model, int cohortSize) {
        this.model = model;
        this.cohortSize = cohortSize;
    }

    public List<Round> accept(Readings batch) {
        if (dimension == 0) {
            dimension = batch.dimension();
            survey = new Survey(model, dimension);
        } else if (batch.dimension() != dimension) {
            throw new InputException(
                    "The states had " + dimension + " dimensions and now have " + batch.dimension() + ".");
        }
        opening.add(batch);
        return survey == null || survey.see(batch) ? routeWaiting() : List.of();
    }

    /** Ends every path. Readings may follow, at later times. */
    public List<Round> flush() {
        List<Round> rounds = routeWaiting();
        if (layout != null) {
            watermark = Math.nextUp(newest);
            Readings none = new Readings.Builder(0, dimension).build();
            rounds.add(new Round(
                    layout,
                    split(none, new int[0], Double.POSITIVE_INFINITY, true),
                    Double.POSITIVE_INFINITY,
                    Counts.NONE));
        }
        return rounds;
    }

    /** Every particle's label, by particle number. */
    public double[] labels() {
        return roster.labels();
    }

    private List<Round> routeWaiting() {
        if (survey != null) {
            layout = survey.layout();
            survey = null;
        }
        List<Round> rounds = new ArrayList<>();
        while (layout != null && !opening.isEmpty()) {
            rounds.add(route(opening.remove(), layout));
        }
        return rounds;
    }

    private Round route(Readings batch, Layout known) {
        Counts.Tally refused = new Counts.Tally();
        double before = watermark;
        int[] particles = new int[batch.size()];
        for (int row = 0; row < batch.size(); row++) {
            particles[row] = admit(batch, row, known, refused);
        }
        return new Round(known, split(batch, particles, watermark, watermark > before), watermark, refused.drain());
    }

    /** The reading's particle number, or -1 if it is refused. */
    private int admit(Readings batch, int row, Layout known, Counts.Tally refused) {
        double time = batch.time()[row];
        double label = batch.label()[row];
        int particle = roster.find(batch.id()[row]);
        Fate fate = Fate.ACCEPTED;
        if (!batch.isFinite(row)) {
            fate = Fate.NOT_FINITE;
        } else if (time < watermark) {
            fate = Fate.LATE;
        } else if (particle < 0 && !known.labels().holds(label)) {
            fate = Fate.LABEL_OUTSIDE;
        } else if (particle >= 0 && label != roster.label(particle)) {
            fate = Fate.LABEL_MOVED;
        }
        if (fate != Fate.ACCEPTED) {
            refused.add(fate, 1);
            return -1;
        }
        if (time > newest) {
            newest = time;
            watermark = Math.max(watermark, time - known.lateness());
        }
        return particle >= 0 ? particle : roster.enrol(batch.id()[row], label);
    }

    /** A counting sort by cohort. Cohorts with no reading are included when time has moved, to close their paths. */
    private List<Arrivals> split(Readings batch, int[] particles, double mark, boolean timeMoved) {
        int cohorts = roster.size() == 0 ? 0 : (roster.size() - 1) / cohortSize + 1;
        int[] next = new int[cohorts + 1];
        for (int particle : particles) {
            if (particle >= 0) {
                next[particle / cohortSize + 1]++;
            }
        }
        Arrays.parallelPrefix(next, Integer::sum);
        int[] rows = new int[next[cohorts]];
        int[] sorted = new int[rows.length];
        List<Arrivals> arrivals = new ArrayList<>();
        for (int cohort = 0; cohort < cohorts; cohort++) {
            if (timeMoved || next[cohort] < next[cohort + 1]) {
                arrivals.add(new Arrivals(cohort, batch, rows, sorted, next[cohort], next[cohort + 1], mark));
            }
        }
        for (int row = 0; row < particles.length; row++) {
            if (particles[row] >= 0) {
                int at = next[particles[row] / cohortSize]++;
                rows[at] = row;
                sorted[at] = particles[row];
            }
        }
        return arrivals;
    }
}
