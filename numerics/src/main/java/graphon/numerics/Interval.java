package graphon.numerics;

import java.util.Arrays;

/** A closed range of numbers. */
public record Interval(double low, double high) {
    public double length() {
        return high - low;
    }

    public double middle() {
        return low + length() / 2;
    }

    public boolean contains(double value) {
        return low <= value && value <= high;
    }

    public boolean covers(Interval other) {
        return low <= other.low && other.high <= high;
    }

    public Interval union(Interval other) {
        return new Interval(Math.min(low, other.low), Math.max(high, other.high));
    }

    public Interval padded(double margin) {
        return new Interval(low - margin, high + margin);
    }

    public double clamp(double value) {
        return Math.max(low, Math.min(high, value));
    }

    /** Evenly spaced points, both ends included. */
    public double[] points(int count) {
        double[] points = new double[count];
        Arrays.setAll(points, i -> i == count - 1 ? high : low + length() * i / (count - 1));
        return points;
    }
}
