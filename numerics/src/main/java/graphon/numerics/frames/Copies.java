package graphon.numerics.frames;

import graphon.numerics.intake.Observations;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Map;

/**
 * Finds sensors that copy another, at once or one reading behind, by moves that are identical many times running. It
 * cannot tell which is the original, so both give up their steps for as long as that lasts. Only past moves decide.
 */
final class Copies {
    /** Coarsely rounded readings agree a few times running by chance. */
    private static final int RUN = 16;

    private final Int2IntOpenHashMap runs = new Int2IntOpenHashMap();
    private final Int2IntOpenHashMap twins = new Int2IntOpenHashMap();

    /** By the bits of a move: the first particle that made it, in this frame and the one before. */
    private Int2IntOpenHashMap now = new Int2IntOpenHashMap();

    private Int2IntOpenHashMap before = new Int2IntOpenHashMap();

    record Saved(Map<Integer, Integer> runs, Map<Integer, Integer> twins, Map<Integer, Integer> moves) {}

    Saved save() {
        return new Saved(Map.copyOf(runs), Map.copyOf(twins), Map.copyOf(now));
    }

    void restore(Saved saved) {
        runs.putAll(saved.runs);
        twins.putAll(saved.twins);
        now.putAll(saved.moves);
    }

    void silence(Observations readings) {
        Int2IntOpenHashMap oldest = before;
        before = now;
        now = oldest;
        now.clear();
        IntArrayList copying = new IntArrayList();
        for (int at = 0; at < readings.size(); at++) {
            float move = readings.priorMove[at * readings.dimension];
            int particle = readings.particle[at];
            if (move != 0) {
                int bits = Float.floatToIntBits(move);
                follow(particle, now.getOrDefault(bits, before.getOrDefault(bits, particle)));
                now.putIfAbsent(bits, particle);
            }
            if (!runs.isEmpty() && runs.get(particle) >= RUN) {
                copying.add(particle);
                copying.add(twins.get(particle));
            }
        }
        for (int at = 0; at < readings.size() && !copying.isEmpty(); at++) {
            readings.weight[at] = copying.contains(readings.particle[at]) ? 0 : readings.weight[at];
        }
    }

    private void follow(int particle, int twin) {
        if (twin != particle) {
            runs.put(particle, twins.put(particle, twin) == twin ? Math.min(RUN, runs.get(particle) + 1) : 1);
        } else if (!runs.isEmpty()) {
            runs.remove(particle);
        }
    }
}
