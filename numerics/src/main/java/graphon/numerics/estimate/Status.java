package graphon.numerics.estimate;

import java.util.Locale;

/** The verdict on the graphon. */
public enum Status {
    ESTIMATED,
    /** The data show no interaction, and bound it. */
    NO_INTERACTION,
    /** The data cannot tell the graphon's shape. */
    UNDETERMINED;

    /** As written in output. */
    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
