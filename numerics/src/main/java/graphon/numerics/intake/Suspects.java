package graphon.numerics.intake;

import graphon.numerics.Interval;

/**
 * Tells wild readings from real jumps. A jump is real if the path goes on from where it landed, so each particle's last wild
 * reading is kept. A logger's fault code stands still, and is never believed.
 */
final class Suspects {
    enum Verdict {
        WILD,
        /** It goes on from the wild reading before it. */
        BACKED,
        /** It is as far from that one as from the path, which means that the noise has grown. */
        RESTLESS
    }

    /** A move of more standard deviations than this is wild. */
    private static final double WILD_MOVE = 15;
    /** A first state this many usual ranges from the others needs a second reading to back it. */
    private static final double WILD_START = 20;

    /** A suspect counts only while its particle's last believed reading is still of this time. */
    private static final int AFTER = 0;

    private static final int TIME = 1;
    private static final int STATE = 2;

    private final Layout layout;
    private double[] all;

    Suspects(Layout layout, double[] saved) {
        this.layout = layout;
        all = saved.clone();
    }

    /** For each member, up to the last that was ever wild: the scalars above, and its last wild state. */
    double[] save() {
        return all.clone();
    }

    boolean isJump(double square, double variance, double elapsed) {
        double usual = Math.max(variance, layout.noise()) * Math.max(elapsed, layout.step());
        return layout.noise() > 0 && square > WILD_MOVE * WILD_MOVE * usual;
    }

    boolean isFarOut(double[] states, int offset) {
        for (int axis = 0; axis < layout.dimension() && layout.noise() > 0; axis++) {
            Interval usual = layout.usual().get(axis);
            double scale = usual.length() + Math.sqrt(layout.noise() * layout.step());
            if (Math.abs(layout.wrap().move(states[offset + axis] - usual.middle())) > WILD_START * scale) {
                return true;
            }
        }
        return false;
    }

    /** Judges a reading that has jumped from the one believed at the time {@code after}, or is far out. */
    Verdict judge(int member, double after, double variance, double now, double[] states, int offset) {
        int dimension = layout.dimension();
        int at = member * (STATE + dimension);
        all = Vacancies.withRoom(all, at + STATE + dimension);
        double square = layout.wrap().squaredDistance(all, at + STATE, states, offset, dimension);
        boolean follows = square > 0 && Double.compare(all[at + AFTER], after) == 0;
        if (follows && !isJump(square, variance, now - all[at + TIME])) {
            return Verdict.BACKED;
        }
        all[at + AFTER] = after;
        all[at + TIME] = now;
        System.arraycopy(states, offset, all, at + STATE, dimension);
        return follows ? Verdict.RESTLESS : Verdict.WILD;
    }
}
