package graphon.numerics.intake;

/**
 * A queue of spans: readings of consecutive members at one time. All lie in one array, each as its time, its first member,
 * its length and then its states, and is known by where it starts.
 */
final class SpanQueue {
    private static final int HEADER = 3;

    private final int dimension;
    private double[] all = {};
    private int head;
    private int last;
    private int end;

    /** With a dimension of zero it keeps no states. */
    SpanQueue(int dimension) {
        this.dimension = dimension;
    }

    /** The states are {@code states[offset ...]}. */
    void add(double time, int member, int count, double[] states, int offset) {
        reserve(HEADER + count * dimension);
        if (isEmpty() || time(last) != time || member(last) + length(last) != member) {
            last = end;
            all[end++] = time;
            all[end++] = member;
            all[end++] = 0;
        }
        all[last + 2] += count;
        System.arraycopy(states, offset, all, end, count * dimension);
        end += count * dimension;
    }

    /** Whether a reading comes after all here, by time and then by member. */
    boolean precedes(double time, int member) {
        return isEmpty() || time > time(last) || (time == time(last) && member >= member(last) + length(last));
    }

    boolean isEmpty() {
        return head == end;
    }

    int first() {
        return head;
    }

    int after(int span) {
        return offset(span) + length(span) * dimension;
    }

    boolean has(int span) {
        return span < end;
    }

    double time(int span) {
        return all[span];
    }

    int member(int span) {
        return (int) all[span + 1];
    }

    int length(int span) {
        return (int) all[span + 2];
    }

    double[] states() {
        return all;
    }

    /** Where a span's {@link #states} begin. */
    int offset(int span) {
        return span + HEADER;
    }

    /** The time of the first span, or infinity. */
    double oldest() {
        return isEmpty() ? Double.POSITIVE_INFINITY : time(head);
    }

    void removeFirst() {
        head = after(head);
    }

    /** Only where no states are kept. */
    void shortenFirst(int members) {
        all[head + 1] += members;
        all[head + 2] -= members;
    }

    /** Shortens the first span by at most so many members, if it begins with that one at that time. */
    void dropLeading(double time, int member, int members) {
        if (oldest() == time && member(head) == member) {
            shortenFirst(Math.min(members, length(head)));
        }
    }

    private void reserve(int more) {
        if (end + more > all.length) {
            int needed = end - head + more;
            double[] target = needed + needed / 4 > all.length ? new double[needed + needed / 2] : all;
            System.arraycopy(all, head, target, 0, end - head);
            all = target;
            last -= head;
            end -= head;
            head = 0;
        }
    }
}
