package graphon.numerics.deconvolution;

import graphon.numerics.fold.Epoch;
import java.util.List;

/**
 * A sensor that starts late, or dies, still acts on the others while it is unread, and the fit would credit its pull to
 * its neighbours. So where the particles were all present for a good part of the record, only that part is used.
 */
final class FullCompany {
    private static final double NEARLY_ALL = 0.93;
    private static final double GOOD_PART = 0.4;

    private FullCompany() {}

    static List<Epoch> of(List<Epoch> epochs) {
        List<Epoch> moving =
                epochs.stream().filter(epoch -> epoch.totals().count() > 0).toList();
        double most = moving.stream().mapToDouble(FullCompany::present).max().orElseThrow();
        List<Epoch> full = moving.stream()
                .filter(epoch -> present(epoch) >= NEARLY_ALL * most)
                .toList();
        return Epoch.totalsOf(full).count()
                        >= GOOD_PART * Epoch.totalsOf(moving).count()
                ? full
                : moving;
    }

    private static double present(Epoch epoch) {
        return epoch.totals().company() / epoch.totals().count();
    }
}
