package graphon.protocol.table;

import java.util.Arrays;

/**
 * Reads lines whose numbers have the same {@link NumberForm}s as those of the line before, as a program's fixed formats do.
 * Only signs change such lines' lengths, so it first finds where they would begin, and then checks and reads them a column
 * at a time.
 */
final class AlikeLines {
    private final byte separator;
    private final byte point;

    /** By column: the form, and whether a number has ever had a sign. */
    private final int[] lengths;

    private final int[] decimals;
    private final int[] signs;

    private final int[] starts;
    private final int[] places;

    AlikeLines(int columns, int mostLines, byte separator, byte point) {
        this.separator = separator;
        this.point = point;
        lengths = new int[columns];
        decimals = new int[columns];
        signs = new int[columns];
        starts = new int[mostLines + 1];
        places = new int[mostLines];
    }

    /** Notes a cell of the line before. A length of zero stands for one that is no short number. */
    void expect(int column, int minus, int length, int afterPoint) {
        signs[column] |= minus;
        lengths[column] = length;
        decimals[column] = afterPoint;
    }

    /** Passes at most so many lines and returns their count. Their numbers are written by column, then by line. */
    int read(Lines lines, int most, double[][] numbers) {
        byte[] bytes = lines.bytes();
        int[] gaps = gaps();
        if (gaps.length == 0 || lines.position() < 2) {
            return 0;
        }
        boolean returns = bytes[lines.position() - 2] == '\r';
        gaps[gaps.length - 1] += returns ? 1 : 0;
        int count = findStarts(bytes, lines.position(), lines.end(), gaps, most);
        System.arraycopy(starts, 0, places, 0, count);
        for (int column = 0; column < lengths.length; column++) {
            byte ending = column < lengths.length - 1 ? separator : (byte) (returns ? '\r' : '\n');
            count = new NumberForm(lengths[column], decimals[column], point, ending)
                    .read(bytes, places, count, numbers[column]);
        }
        count = endingAsFound(bytes, count, returns ? 1 : 0);
        lines.pass(count, starts[count]);
        return count;
    }

    /** The lengths of a line's parts between the places where it may have a sign. Empty if a form is not known. */
    private int[] gaps() {
        int[] gaps = new int[lengths.length + 1];
        int last = 0;
        for (int column = 0; column < lengths.length; column++) {
            if (lengths[column] == 0) {
                return new int[0];
            }
            last += signs[column];
            gaps[last] += lengths[column] + 1;
        }
        return Arrays.copyOf(gaps, last + 1);
    }

    private int findStarts(byte[] bytes, int from, int end, int[] gaps, int most) {
        int at = from;
        starts[0] = at;
        for (int count = 0; count < most; starts[++count] = at) {
            at += gaps[0];
            // A loop would cost more than its one turn, where a line has one sign.
            at = gaps.length > 1 ? afterSign(bytes, at, end) + gaps[1] : at;
            for (int part = 2; part < gaps.length; part++) {
                at = afterSign(bytes, at, end) + gaps[part];
            }
            if (at > end) {
                return count;
            }
        }
        return most;
    }

    private static int afterSign(byte[] bytes, int at, int end) {
        return at < end ? at + NumberForm.minus(bytes[at]) : at;
    }

    /** A sign in another column makes a line longer than was thought. */
    private int endingAsFound(byte[] bytes, int count, int returns) {
        for (int line = 0; line < count; line++) {
            if (places[line] + returns != starts[line + 1] || bytes[starts[line + 1] - 1] != '\n') {
                return line;
            }
        }
        return count;
    }
}
