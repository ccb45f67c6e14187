package graphon.numerics.intake;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** The rows of a batch that go on to their cohorts, gathered as the spans of {@link Arrivals}. */
final class Spans {
    private final int cohortSize;
    private final double[] times;
    private final IntArrayList spans = new IntArrayList();

    /** The spans in order of cohort, and the number of each cohort's first. */
    record Sorted(int[] spans, int[] first) {}

    Spans(int cohortSize, double[] times) {
        this.times = times;
        this.cohortSize = cohortSize;
    }

    /** Consecutive rows, of consecutive particles at one time. */
    void add(int row, int particle, int length) {
        for (int done = 0, part; done < length; done += part) {
            int member = (particle + done) % cohortSize;
            part = Math.min(length - done, cohortSize - member);
            int[] all = spans.elements();
            int last = spans.size() - Arrivals.SPAN;
            if (member > 0
                    && last >= 0
                    && all[last] + all[last + 2] == row + done
                    && all[last + 1] + all[last + 2] == particle + done
                    && times[all[last]] == times[row + done]) {
                all[last + 2] += part;
            } else {
                spans.add(row + done);
                spans.add(particle + done);
                spans.add(part);
            }
        }
    }

    /** A counting sort. */
    Sorted sorted(int cohorts) {
        int[] all = spans.elements();
        int[] first = new int[cohorts + 1];
        for (int at = 0; at < spans.size(); at += Arrivals.SPAN) {
            first[all[at + 1] / cohortSize + 1]++;
        }
        for (int cohort = 0; cohort < cohorts; cohort++) {
            first[cohort + 1] += first[cohort];
        }
        int[] next = first.clone();
        int[] sorted = new int[spans.size()];
        for (int at = 0; at < sorted.length; at += Arrivals.SPAN) {
            System.arraycopy(all, at, sorted, Arrivals.SPAN * next[all[at + 1] / cohortSize]++, Arrivals.SPAN);
        }
        return new Sorted(sorted, first);
    }
}
