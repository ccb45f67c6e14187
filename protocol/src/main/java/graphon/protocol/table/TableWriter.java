package graphon.protocol.table;

import graphon.numerics.intake.Readings;
import java.nio.charset.StandardCharsets;
import java.util.List;
import tools.jackson.core.io.NumberOutput;

/** Writes readings as the plainest table, {@code t,id,x}. Numbers read back exactly. */
public final class TableWriter {
    private static final List<String> AXES = List.of("x", "y", "z");

    private TableWriter() {}

    public static byte[] header(int dimension, boolean labelled) {
        return ((labelled ? "t,id,label," : "t,id,") + String.join(",", AXES.subList(0, dimension)) + "\n")
                .getBytes(StandardCharsets.US_ASCII);
    }

    public static byte[] rows(Readings batch, boolean labelled) {
        StringBuilder text = new StringBuilder(32 * batch.size() * batch.dimension());
        String time = "";
        for (int row = 0; row < batch.size(); row++) {
            if (row == 0 || batch.time()[row] != batch.time()[row - 1]) {
                time = NumberOutput.toString(batch.time()[row], true);
            }
            text.append(time).append(',').append(batch.id()[row]);
            if (labelled) {
                text.append(',').append(NumberOutput.toString(batch.label()[row], true));
            }
            for (int axis = 0; axis < batch.dimension(); axis++) {
                text.append(',').append(NumberOutput.toString(batch.state()[row * batch.dimension() + axis], true));
            }
            text.append('\n');
        }
        return text.toString().getBytes(StandardCharsets.US_ASCII);
    }
}
