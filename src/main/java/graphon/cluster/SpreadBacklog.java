package graphon.cluster;

import graphon.numerics.Matrices;
import graphon.numerics.frames.Backlog;
import graphon.numerics.frames.Bins;
import graphon.numerics.frames.Roll;
import graphon.numerics.intake.Layout;
import graphon.numerics.intake.Observations;
import graphon.numerics.intake.Observed;
import graphon.numerics.intake.Rank;
import java.util.List;
import java.util.function.Function;

/**
 * A backlog whose readings stay with their {@link Shares}. A frame costs four round trips, of a size that does not grow
 * with its particles. The stream waits for each; its pool starts another thread meanwhile.
 */
final class SpreadBacklog implements Backlog {
    private final Shares shares;
    private final Layout layout;
    private final int lane;

    SpreadBacklog(Shares shares, Layout layout, int lane, Saved from) {
        this.shares = shares;
        this.layout = layout;
        this.lane = lane;
        for (int share = 0; share < shares.count(); share++) {
            Saved own = Saved.of(
                    shares.partOf(from.waiting().ranks(), share),
                    shares.partOf(from.framed().ranks(), share),
                    layout.dimension());
            // If it fails, so does the next request that is waited for.
            var _ = shares.ask(share, new ShareRequest.Begin(layout, lane, own), ShareRequest.Done.class);
        }
    }

    private <T extends Record> List<T> ask(ShareRequest request, Class<T> reply) {
        return shares.askAll(request, reply).join();
    }

    @Override
    public void add(List<Observed> answers) {
        answers.stream()
                .mapToInt(answer -> shares.of(answer.cohort()))
                .distinct()
                .forEach(share -> shares.take(share, lane));
    }

    @Override
    public Roll close(double start, double end) {
        return ask(new ShareRequest.Close(start, end, lane), Roll.class).stream()
                .reduce(Roll::plus)
                .orElseThrow();
    }

    @Override
    public double[] distances(double[] from, double[] cap) {
        double[] sums = new double[from.length];
        ask(new ShareRequest.Measure(from, cap, lane), ShareRequest.Distances.class)
                .forEach(part -> Matrices.addScaled(sums, 1, part.sums()));
        return sums;
    }

    @Override
    public Bins bin(Bins.Plan plan) {
        return ask(new ShareRequest.Bin(plan, lane), Bins.class).stream()
                .reduce((sum, part) -> sum.plus(part, layout))
                .orElseThrow();
    }

    /** Only a run of few particles is listed. */
    @Override
    public Listing list() {
        List<ShareRequest.Listed> parts = ask(new ShareRequest.ListFrame(lane), ShareRequest.Listed.class);
        return new Listing(joined(parts, ShareRequest.Listed::readings), joined(parts, ShareRequest.Listed::present));
    }

    @Override
    public Saved save() {
        List<Saved> parts = ask(new ShareRequest.SaveBacklog(lane), Saved.class);
        return Saved.of(joined(parts, Saved::waiting), joined(parts, Saved::framed), layout.dimension());
    }

    private static <T> List<Rank> joined(List<T> parts, Function<T, Observations> list) {
        return parts.stream()
                .flatMap(part -> list.apply(part).ranks().stream())
                .sorted(Rank.ORDER)
                .toList();
    }
}
