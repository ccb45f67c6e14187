package graphon.protocol.matrix;

import graphon.numerics.intake.Readings;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The top left of an {@link Array}, which tells whether it has margins, and which way time runs in it. */
record Corner(double[][] values) {
    private static final int SIZE = 48;
    private static final int LONG_ENOUGH = 16;
    private static final int FAR = 10;

    static Corner of(long rows, long columns, java.util.function.ToDoubleBiFunction<Integer, Integer> entry) {
        double[][] values = new double[(int) Math.min(SIZE, rows)][(int) Math.min(SIZE, columns)];
        for (int row = 0; row < values.length; row++) {
            for (int column = 0; column < values[row].length; column++) {
                values[row][column] = entry.applyAsDouble(row, column);
            }
        }
        return new Corner(values);
    }

    Corner transposed() {
        return new Corner(IntStream.range(0, values[0].length)
                .mapToObj(column ->
                        Stream.of(values).mapToDouble(row -> row[column]).toArray())
                .toArray(double[][]::new));
    }

    /** Where rows are times: whether the first ascends, and is too far from the next to be a state. */
    boolean hasLabels() {
        return values.length > 3
                && values[0].length > 2
                && ascends(values[0])
                && distance(0, 1) > FAR * Math.max(distance(1, 2), change(1));
    }

    /** Where rows are times: whether the first column ascends as no noisy particle does. */
    boolean hasTimes() {
        double[][] columns = transposed().values;
        return values.length > 3
                && columns.length > 2
                && ascends(columns[0])
                && (isEven(columns[0]) || (values.length > LONG_ENOUGH && !ascends(columns[1])));
    }

    /** Whether the first column repeats whole runs of one value, as the times or ids of a long table do. */
    boolean isLongTable() {
        long repeats = IntStream.range(1, values.length)
                .filter(row -> values[row][0] == values[row - 1][0] || values[row][1] == values[row - 1][1])
                .count();
        boolean hasIds = IntStream.range(0, 2)
                .anyMatch(column -> Stream.of(values).allMatch(row -> row[column] == Math.rint(row[column])));
        return values[0].length <= 3 + Readings.MAX_DIMENSION && hasIds && 2 * repeats >= values.length - 1;
    }

    /** Whether the rows are times: the entries change far less down them than across, and as noise does, not smoothly. */
    boolean runsDown() {
        return change(1) < transposed().change(1) / 2 && change(2) < 3.2 * change(1);
    }

    /** The median over rows of the mean squared change, margins aside. */
    private double change(int lag) {
        double[] distances = IntStream.range(1 + lag, values.length)
                .mapToDouble(row -> distance(row - lag, row))
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        return distances.length == 0 ? Double.NaN : distances[distances.length / 2];
    }

    private double distance(int row, int other) {
        return IntStream.range(1, values[row].length)
                .mapToDouble(column -> Math.pow(values[row][column] - values[other][column], 2))
                .filter(Double::isFinite)
                .average()
                .orElse(Double.NaN);
    }

    /** The first entry may be a corner, which belongs to neither margin. */
    private static boolean ascends(double[] row) {
        return IntStream.range(2, row.length).allMatch(column -> row[column] > row[column - 1]);
    }

    private static boolean isEven(double[] row) {
        return IntStream.range(2, row.length)
                .allMatch(column -> Math.abs((row[column] - row[column - 1]) / (row[2] - row[1]) - 1) < 1e-3);
    }
}
