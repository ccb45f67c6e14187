package graphon.protocol.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import graphon.protocol.matrix.Npy;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatricesTest {
    private static final double[][] STATES = walks(60, 12);

    /** By time and particle, in eighths, which floats hold exactly. */
    static double[][] walks(int times, int particles) {
        Random random = new Random(3);
        double[][] states = new double[times][particles];
        for (int time = 0; time < times; time++) {
            for (int particle = 0; particle < particles; particle++) {
                states[time][particle] = time == 0
                        ? random.nextInt(40) - 20
                        : states[time - 1][particle] + (random.nextInt(9) - 4) / 8.0;
            }
        }
        return states;
    }

    static String text(double[][] rows) {
        return Stream.of(rows)
                .map(row -> Arrays.stream(row).mapToObj(Double::toString).collect(Collectors.joining(" ", "", "\n")))
                .collect(Collectors.joining());
    }

    static byte[] npy(String type, boolean fortran, int[] shape, ToDoubleFunction<int[]> entry) {
        String header = "{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n"
                .formatted(
                        type,
                        fortran ? "True" : "False",
                        IntStream.of(shape).mapToObj(Integer::toString).collect(Collectors.joining(", ")));
        int count = IntStream.of(shape).reduce(1, (a, b) -> a * b);
        ByteBuffer bytes = ByteBuffer.allocate(10 + header.length() + count * (type.charAt(2) - '0'))
                .order(ByteOrder.LITTLE_ENDIAN);
        bytes.put((Npy.MAGIC + "\1\0").getBytes(StandardCharsets.ISO_8859_1))
                .putShort((short) header.length())
                .put(header.getBytes(StandardCharsets.US_ASCII));
        bytes.order(type.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        for (int at = 0; at < count; at++) {
            int[] index = new int[shape.length];
            for (int k = 0, rest = at; k < shape.length; k++) {
                int axis = fortran ? k : shape.length - 1 - k;
                index[axis] = rest % shape[axis];
                rest /= shape[axis];
            }
            if (type.endsWith("8")) {
                bytes.putDouble(entry.applyAsDouble(index));
            } else {
                bytes.putFloat((float) entry.applyAsDouble(index));
            }
        }
        return bytes.array();
    }

    private static List<String> expected(int dimension, double step, double spacing) {
        return IntStream.range(0, 60 * 12)
                .mapToObj(k -> Math.floorDiv(k, 12) * step + " " + k % 12 * spacing
                        + IntStream.range(0, dimension)
                                .mapToObj(axis -> " " + (STATES[k / 12][k % 12] + axis))
                                .collect(Collectors.joining()))
                .toList();
    }

    private static double[][] transposed(double[][] rows) {
        return new SimpleMatrix(rows).transpose().toArray2();
    }

    @ParameterizedTest
    @CsvSource({"<f8, false, 1", "<f8, true, 1", ">f4, false, 3", "<f4, true, 2"})
    void anArrayIsReadInEitherOrder(String type, boolean fortran, int dimension) throws IOException {
        int[] shape = dimension == 1 ? new int[] {60, 12} : new int[] {60, 12, dimension};
        int[] turned = dimension == 1 ? new int[] {12, 60} : new int[] {12, 60, dimension};
        byte[] byParticle = npy(type, fortran, turned, at -> STATES[at[1]][at[0]] + (dimension > 1 ? at[2] : 0));

        assertThat(Inputs.read(
                                npy(type, fortran, shape, at -> STATES[at[0]][at[1]] + (dimension > 1 ? at[2] : 0)),
                                "dt = 0.5")
                        .readings())
                .isEqualTo(expected(dimension, 0.5, 1));
        assertThat(Inputs.read(byParticle, "rows = particles").readings()).isEqualTo(expected(dimension, 1, 1));
        assertThatThrownBy(() -> Inputs.read(byParticle, "")).hasMessageContaining("--rows particles");
    }

    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "false, true", "true, true"})
    void aBareMatrixIsReadEitherWayRoundWithItsMargins(boolean times, boolean labels) throws IOException {
        double[][] rows = IntStream.range(labels ? -1 : 0, 60)
                .mapToObj(row -> IntStream.range(times ? -1 : 0, 12)
                        .mapToDouble(column ->
                                column < 0 ? Math.max(0, row) * 0.25 : row < 0 ? 2.5 * column : STATES[row][column])
                        .toArray())
                .toArray(double[][]::new);

        for (double[][] matrix : List.of(rows, transposed(rows))) {
            assertThat(Inputs.read(text(matrix), "").readings())
                    .isEqualTo(expected(1, times ? 0.25 : 1, labels ? 2.5 : 1));
        }
    }

    @Test
    void aHeaderOfBareNumbersMayBeTheTimes() throws IOException {
        double[][] rows = transposed(STATES);
        String text = IntStream.range(-1, 12)
                .mapToObj(row -> IntStream.range(0, 60)
                        .mapToObj(time -> "," + (row < 0 ? time : rows[row][time]))
                        .collect(Collectors.joining("", row < 0 ? "" : "" + row, "\n")))
                .collect(Collectors.joining());

        assertThat(Inputs.read(text, "").readings()).isEqualTo(expected(1, 1, 1));
    }

    @Test
    void particlesThatStartInARowAreNoMargin() throws IOException {
        double[][] rows = Stream.of(STATES)
                .map(row -> IntStream.range(0, 12)
                        .mapToDouble(k -> row[k] - STATES[0][k] + 2 * k)
                        .toArray())
                .toArray(double[][]::new);

        assertThat(Inputs.read(text(rows), "").readings()).hasSize(60 * 12);
    }

    @Test
    void aMatrixThatCouldRunEitherWayIsRefused() {
        Random random = new Random(1);
        double[][] noise =
                Stream.generate(() -> random.doubles(30).toArray()).limit(30).toArray(double[][]::new);

        assertThatThrownBy(() -> Inputs.read(text(noise), "")).hasMessageContaining("--rows times or --rows particles");
    }

    @Test
    void aBrokenArrayIsNamed() {
        byte[] whole = npy("<f8", false, new int[] {60, 12}, at -> 1);

        assertThatThrownBy(() -> Inputs.read(Arrays.copyOf(whole, 500), "")).hasMessageContaining("cut short");
        assertThatThrownBy(() -> Inputs.read(npy("<c8", false, new int[] {4, 4}, at -> 1), ""))
                .hasMessageContaining("not plain numbers");
        assertThatThrownBy(() -> Inputs.read(npy("<f8", false, new int[] {9}, at -> 1), ""))
                .hasMessageContaining("time × particle");
        assertThatThrownBy(() -> Inputs.read(Arrays.copyOf(Inputs.gzip(whole), 60), ""))
                .hasMessageContaining("gzip");
    }
}
