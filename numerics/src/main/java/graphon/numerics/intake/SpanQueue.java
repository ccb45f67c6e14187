package graphon.numerics.intake;

/**
 * A queue of spans: readings of consecutive members at one time. All lie in one array, each as its time, its first member,
 * its length and then its states, and is known by where it starts. When they reach its end they go on at its start, if that is free.
 */
final class SpanQueue {
    private static final int HEADER = 3;
    private static final int NEVER = -1;

    private final int dimension;
    private double[] all = {};
    private int head;
    private int last;
    private int end;

    /** Where the spans break off, to go on at the start. */
    private int turn = NEVER;

    /** With a dimension of zero it keeps no states. */
    SpanQueue(int dimension) {
        this.dimension = dimension;
    }

    /** The states are {@code states[offset ...]}. */
    void add(double time, int member, int count, double[] states, int offset) {
        reserve(HEADER + count * dimension);
        if (end == 0 || time(last) != time || member(last) + length(last) != member) {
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
        int next = offset(span) + length(span) * dimension;
        return next == turn ? 0 : next;
    }

    boolean has(int span) {
        return span != end;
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
        turn = head == 0 ? NEVER : turn;
    }

    /** Only where no states are kept. */
    void shortenFirst(int members) {
        all[head + 1] += members;
        all[head + 2] -= members;
    }

    private void reserve(int more) {
        if (isEmpty()) {
            head = 0;
            end = 0;
        }
        // The end stays short of the head, or a full queue would pass for an empty one.
        if (end + more <= (turn == NEVER ? all.length : head - 1)) {
            return;
        }
        if (turn == NEVER && more < head) {
            turn = end;
            end = 0;
        } else {
            grow(more);
        }
    }

    private void grow(int more) {
        int first = (turn == NEVER ? end : turn) - head;
        int second = turn == NEVER ? 0 : end;
        int needed = first + second + more;
        double[] longer = new double[Math.max(all.length + more, needed + needed / 2)];
        System.arraycopy(all, head, longer, 0, first);
        System.arraycopy(all, 0, longer, first, second);
        last += turn == NEVER ? -head : first;
        all = longer;
        head = 0;
        end = first + second;
        turn = NEVER;
    }
}
