package graphon.protocol.matrix;

import graphon.numerics.InputException;
import graphon.protocol.read.Damage;
import graphon.protocol.read.ReadOptions;
import graphon.protocol.read.ReadingSource;
import graphon.protocol.spool.Scratch;
import graphon.protocol.table.Opening;
import graphon.protocol.table.RowValues;
import graphon.protocol.text.Cells;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** A table of numbers with no header, or with a particle to a row and the times for its header. */
public final class TextMatrix {
    private TextMatrix() {}

    public static boolean hasTimesForHeader(Opening opening, ReadOptions options) {
        if (!opening.hasNumbersForHeader()) {
            return false;
        }
        Corner corner = Corner.of(opening.rows().size(), opening.header().size(), (row, column) -> {
            List<String> cells = opening.rows().get(row);
            return column < cells.size()
                    ? Cells.number(cells.get(column), opening.decimalComma()).orElse(Double.NaN)
                    : Double.NaN;
        });
        return !options.rowsAreTimes()
                .orElseGet(() ->
                        !opening.startsWithParticles() && !corner.transposed().runsDown());
    }

    public static ReadingSource open(Opening opening, ReadOptions options) throws IOException {
        return Scratch.keptUnlessFailing(file -> {
            int width = opening.header().size();
            Damage damage = new Damage(options.tolerance());
            RowValues values = new RowValues(opening.table().row(), opening);
            ByteBuffer buffer = ByteBuffer.allocate(Double.BYTES * width * Math.max(1, 8192 / width));
            long rows = opening.named() ? 1 : 0;
            opening.header().stream()
                    .limit(rows * width)
                    .forEach(name -> buffer.putDouble(
                            Cells.number(name, name.contains(",")).orElse(0)));
            for (; opening.table().advance(); rows++) {
                if (!buffer.hasRemaining()) {
                    Scratch.append(file, buffer.flip());
                    buffer.clear();
                }
                put(values, width, buffer, damage);
            }
            Scratch.append(file, buffer.flip());
            damage.check();
            if (rows < 2 || width < 2) {
                throw new InputException(
                        "It has no header, and only one row or column. Add a first line that names the columns, such as t,id,x.");
            }
            Array array = new Array(file, Array.Entry.DOUBLE, rows, width, 1, width, 1, 0);
            return new MatrixReader(
                    array,
                    opening.named() ? MatrixReader.Way.HEADED_BY_TIMES : MatrixReader.Way.UNKNOWN,
                    opening.format(),
                    opening.decimalComma(),
                    options,
                    damage);
        });
    }

    /** A damaged row keeps its place, since the place is its time or label. */
    private static void put(RowValues values, int width, ByteBuffer buffer, Damage damage) {
        int sound = width;
        try {
            values.checkWidth(width);
        } catch (InputException fault) {
            damage.add(fault, width);
            sound = 0;
        }
        for (int column = 0, readable = sound; column < width; column++) {
            try {
                buffer.putDouble(column < readable ? values.number(column) : Double.NaN);
            } catch (InputException fault) {
                damage.add(fault, 1);
                buffer.putDouble(Double.NaN);
                sound--;
            }
        }
        damage.sound(sound);
    }
}
