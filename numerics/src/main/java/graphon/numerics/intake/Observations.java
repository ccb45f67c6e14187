package graphon.numerics.intake;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Readings with the steps that start and end at them, in columns. The arrays are open to the folds, which only read
 * them; the first {@link #size()} entries count. Times and states have an arbitrary origin and so are doubles; floats
 * do for the rest.
 */
public final class Observations {
    /** A loop over a crowd goes in parts of this size, so that the JIT compiles it once and not in mid-flight too. */
    public static final int AT_ONCE = 1024;

    private static final List<Observations> NONE = IntStream.rangeClosed(0, Readings.MAX_DIMENSION)
            .mapToObj(dimension -> new Observations(0, dimension))
            .toList();

    public final int dimension;

    public int[] particle;

    /** Here and in {@code until}, a frame whose entries all have one value holds it once. */
    double[] time;

    /** The state stands for its particle up to this time. */
    double[] until;

    public double[] state;

    /** The particle's label, scaled to [0, 1]. */
    public float[] place;

    /** The change of state over the step that starts here, or zero. */
    public float[] move;

    /** The length of that step, or zero where the reading starts none. */
    public float[] duration;

    /** The precision of that step's noise, relative to the system's usual. */
    public float[] weight;

    /** The change of state over the step that ends here, or zero. */
    public float[] priorMove;

    /** The length of that step, or zero where a path begins. */
    public float[] priorDuration;

    private int size;
    private volatile boolean spent;

    Observations(int capacity, int dimension) {
        this.dimension = dimension;
        particle = new int[capacity];
        time = new double[capacity];
        until = new double[capacity];
        state = new double[capacity * dimension];
        place = new float[capacity];
        move = new float[capacity * dimension];
        duration = new float[capacity];
        weight = new float[capacity];
        priorMove = new float[capacity * dimension];
        priorDuration = new float[capacity];
    }

    /** Shared, so nothing may be added. */
    static Observations none(int dimension) {
        return NONE.get(dimension);
    }

    record Saved(
            int size,
            int dimension,
            int[] particle,
            double[] time,
            double[] until,
            double[] state,
            float[] place,
            float[] move,
            float[] duration,
            float[] weight,
            float[] priorMove,
            float[] priorDuration) {}

    Observations(Saved saved) {
        size = saved.size;
        dimension = saved.dimension;
        particle = saved.particle;
        time = saved.time;
        until = saved.until;
        state = saved.state;
        place = saved.place;
        move = saved.move;
        duration = saved.duration;
        weight = saved.weight;
        priorMove = saved.priorMove;
        priorDuration = saved.priorDuration;
    }

    Saved save() {
        return new Saved(
                size, dimension, particle, time, until, state, place, move, duration, weight, priorMove, priorDuration);
    }

    /** A copy that has no spare room. */
    Observations copy() {
        Observations copy = new Observations(0, dimension);
        copy.append(this, 0, size);
        return copy;
    }

    /** Tells the cohort that made these that nothing will read them again. */
    void spend() {
        spent = true;
    }

    /** Room for so many entries: these arrays, emptied, if they are spent and fit. A crowd's are costly to collect. */
    Observations reusedFor(int count) {
        if (!spent || count > time.length || 2 * count < time.length) {
            return new Observations(count, dimension);
        }
        spent = false;
        Arrays.fill(move, 0);
        Arrays.fill(duration, 0);
        Arrays.fill(priorMove, 0);
        Arrays.fill(priorDuration, 0);
        size = 0;
        return this;
    }

    public int size() {
        return size;
    }

    public double time(int at) {
        return time[Math.min(at, time.length - 1)];
    }

    double until(int at) {
        return until[Math.min(at, until.length - 1)];
    }

    /**
     * Moves the entries into observations that are never written again, and so can share with the frame before the columns
     * that are alike. Where all particles keep step, that leaves a third of the size.
     */
    Observations frozen(Observations before) {
        Observations frozen = new Observations(new Saved(
                size,
                dimension,
                Arrays.equals(particle, 0, size, before.particle, 0, before.size)
                        ? before.particle
                        : Arrays.copyOf(particle, size),
                once(time),
                once(until),
                Arrays.copyOf(state, size * dimension),
                shared(place, size, before.place),
                Arrays.copyOf(move, size * dimension),
                shared(duration, size, before.duration),
                Arrays.copyOf(weight, size),
                shared(priorMove, size * dimension, before.move),
                shared(priorDuration, size, before.duration)));
        size = 0;
        return frozen;
    }

    private static float[] shared(float[] column, int length, float[] other) {
        return Arrays.equals(column, 0, length, other, 0, other.length) ? other : Arrays.copyOf(column, length);
    }

    private double[] once(double[] column) {
        return Arrays.copyOf(column, Arrays.equals(column, 0, size - 1, column, 1, size) ? 1 : size);
    }

    /** Whether the entry starts a step that counts in the fit. */
    public boolean startsStep(int at) {
        return duration[at] > 0 && weight[at] > 0;
    }

    /** How many of the first entries no longer stand at a time. */
    int finalBefore(double watermark) {
        int count = 0;
        while (count < size && until[count] < watermark) {
            count++;
        }
        return count;
    }

    /** Adds an entry with no state yet and no step on either side, in room that is empty. Returns its index. */
    int add(int who, double when, double where, double precision, double heldUntil) {
        particle[size] = who;
        time[size] = when;
        until[size] = heldUntil;
        place[size] = (float) where;
        weight[size] = (float) precision;
        return size++;
    }

    void setState(int at, double[] states, int offset, Wrap wrap) {
        // A loop costs more than its one turn, where the state has one dimension.
        state[at * dimension] = wrap.state(states[offset]);
        for (int axis = 1; axis < dimension; axis++) {
            state[at * dimension + axis] = wrap.state(states[offset + axis]);
        }
    }

    /** Joins an entry by a step to its particle's next, which may be among later ones. */
    void link(int start, Observations later, int end, Wrap wrap) {
        float length = (float) (later.time[end] - time[start]);
        duration[start] = length;
        later.priorDuration[end] = length;
        linkAxis(start * dimension, later, end * dimension, wrap);
        for (int axis = 1; axis < dimension; axis++) {
            linkAxis(start * dimension + axis, later, end * dimension + axis, wrap);
        }
    }

    private void linkAxis(int start, Observations later, int end, Wrap wrap) {
        float change = (float) wrap.move(later.state[end] - state[start]);
        move[start] = change;
        later.priorMove[end] = change;
    }

    void append(Observations other, int from, int to) {
        if (to > from) {
            reserve(to - from);
            copy(other, from, size, to - from);
            size += to - from;
        }
    }

    /** Removes the first entries, and returns them. */
    Observations take(int count) {
        if (count == 0) {
            return none(dimension);
        }
        Observations head = new Observations(count, dimension);
        head.append(this, 0, count);
        size -= count;
        copy(this, count, 0, size);
        return head;
    }

    /** A particle's own entries keep their order. */
    void sortByParticle() {
        int inOrder = 1;
        while (inOrder < size && particle[inOrder - 1] <= particle[inOrder]) {
            inOrder++;
        }
        if (inOrder >= size) {
            return;
        }
        long[] keys = new long[size];
        Arrays.setAll(keys, at -> (long) particle[at] << Integer.SIZE | at);
        Arrays.sort(keys);
        Observations sorted = new Observations(size, dimension);
        for (int run = 0, end = 1; run < size; end++) {
            if (end == size || (int) keys[end] != (int) keys[end - 1] + 1) {
                sorted.append(this, (int) keys[run], (int) keys[end - 1] + 1);
                run = end;
            }
        }
        copy(sorted, 0, 0, size);
    }

    private void copy(Observations source, int from, int to, int count) {
        System.arraycopy(source.particle, from, particle, to, count);
        copy(source.time, from, time, to, count);
        copy(source.until, from, until, to, count);
        System.arraycopy(source.state, from * dimension, state, to * dimension, count * dimension);
        System.arraycopy(source.place, from, place, to, count);
        System.arraycopy(source.move, from * dimension, move, to * dimension, count * dimension);
        System.arraycopy(source.duration, from, duration, to, count);
        System.arraycopy(source.weight, from, weight, to, count);
        System.arraycopy(source.priorMove, from * dimension, priorMove, to * dimension, count * dimension);
        System.arraycopy(source.priorDuration, from, priorDuration, to, count);
    }

    private static void copy(double[] source, int from, double[] target, int to, int count) {
        if (source.length == 1) {
            Arrays.fill(target, to, to + count, source[0]);
        } else {
            System.arraycopy(source, from, target, to, count);
        }
    }

    void reserve(int more) {
        if (size + more > time.length) {
            int capacity = Math.max(size + more, size + size / 2);
            particle = Arrays.copyOf(particle, capacity);
            time = Arrays.copyOf(time, capacity);
            until = Arrays.copyOf(until, capacity);
            state = Arrays.copyOf(state, capacity * dimension);
            place = Arrays.copyOf(place, capacity);
            move = Arrays.copyOf(move, capacity * dimension);
            duration = Arrays.copyOf(duration, capacity);
            weight = Arrays.copyOf(weight, capacity);
            priorMove = Arrays.copyOf(priorMove, capacity * dimension);
            priorDuration = Arrays.copyOf(priorDuration, capacity);
        }
    }
}
