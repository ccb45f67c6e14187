package graphon.protocol.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class AlikeLinesTest {
    @Test
    void takesTheLinesOfTheKnownFormsAndStopsAtTheFirstOther() {
        String text = "1.5,12345.67890\n1.5,-00000.00001\n1.5,99999.99999\n2.0,-12345.67890\n2.0,1234.567890\n";
        Lines lines = new Lines(text.getBytes(StandardCharsets.US_ASCII), InputStream.nullInputStream());
        lines.pass(1, text.indexOf('\n') + 1);
        AlikeLines alike = new AlikeLines(2, 8, (byte) ',', (byte) '.');
        alike.expect(0, 0, 3, 1);
        alike.expect(1, 1, 11, 5);
        double[][] numbers = new double[2][8];

        assertThat(alike.read(lines, 8, numbers)).isEqualTo(3);
        assertThat(numbers[0]).startsWith(1.5, 1.5, 2);
        assertThat(numbers[1]).startsWith(-0.00001, 99999.99999, -12345.6789);
        assertThat(lines.passed()).isEqualTo(4);
        assertThat(lines.position()).isEqualTo(text.lastIndexOf("2.0"));
    }
}
