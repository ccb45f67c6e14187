package graphon.numerics.intake;

import java.util.Arrays;

/**
 * For each member of a cohort, the time of its last reading and the length of the step that led there. Members that keep step
 * are read in order, so those before some member have the latest beat, and the rest the one before. While that holds these two
 * are all that is kept, since a crowd's steps wait on the memory more than on the processor. Not a number stands for none.
 */
final class Beats {
    private double[] times = {};
    private float[] durations = {};

    /** The members before {@code split} have the latest beat, those from there to {@code end} the earlier, and the rest their own. */
    private int split;

    private int end;
    private double latestTime;
    private float latestDuration;
    private double earlierTime;
    private float earlierDuration;

    double time(int member) {
        return member < split
                ? latestTime
                : member < end ? earlierTime : member < times.length ? times[member] : Double.NaN;
    }

    float duration(int member) {
        return member < split
                ? latestDuration
                : member < end ? earlierDuration : member < times.length ? durations[member] : Float.NaN;
    }

    /** Of some consecutive members, so many at least have the beat of the first. */
    int alike(int first, int count) {
        if (first < end) {
            return Math.min(count, (first < split ? split : end) - first);
        }
        int most = Math.min(count, times.length - first);
        int alike = 1;
        while (alike < most && times[first + alike] == times[first] && durations[first + alike] == durations[first]) {
            alike++;
        }
        return alike;
    }

    void set(int first, int count, double time, float duration) {
        if (first == 0 && split == end) {
            earlierTime = latestTime;
            earlierDuration = latestDuration;
            split = 0;
        }
        if (first == split && (split == 0 || (time == latestTime && duration == latestDuration))) {
            latestTime = time;
            latestDuration = duration;
            split += count;
            end = Math.max(end, split);
            return;
        }
        if (first < end) {
            write(0, split, latestTime, latestDuration);
            write(split, end, earlierTime, earlierDuration);
            split = 0;
            end = 0;
        }
        write(first, first + count, time, duration);
    }

    private void write(int from, int to, double time, float duration) {
        int old = times.length;
        if (to > old) {
            times = Vacancies.withRoom(times, to);
            durations = Arrays.copyOf(durations, times.length);
            Arrays.fill(durations, old, times.length, Float.NaN);
        }
        Arrays.fill(times, from, to, time);
        Arrays.fill(durations, from, to, duration);
    }
}
