package graphon.protocol.table;

import graphon.protocol.text.CalendarTime;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Places local times in a zone. An hour that the clocks repeat is told by the order of the rows: each series passes
 * through it once, turns back, and passes through it again.
 */
final class LocalTimes {
    private final ZoneRules rules;
    private final Map<Long, Passage> passages = new HashMap<>();
    private @Nullable ZoneOffsetTransition repeated;
    private double lastPlain = Double.NaN;
    private int lastOffset;

    private record Passage(double local, boolean backwards, boolean again) {}

    LocalTimes(ZoneId zone) {
        rules = zone.getRules();
    }

    double place(double local, long series) {
        if (local == lastPlain) {
            return local - lastOffset;
        }
        LocalDateTime time = CalendarTime.local(local);
        ZoneOffsetTransition change = rules.getTransition(time);
        if (change == null || change.isGap()) {
            lastPlain = local;
            lastOffset = rules.getOffset(time).getTotalSeconds();
            return local - lastOffset;
        }
        if (!change.equals(repeated)) {
            repeated = change;
            passages.clear();
        }
        Passage before = passages.get(series);
        Passage now = before == null
                ? new Passage(local, lastPlain > local, false)
                : new Passage(
                        local,
                        before.backwards,
                        before.again || (before.backwards ? local >= before.local : local <= before.local));
        passages.put(series, now);
        return local
                - (now.again == now.backwards ? change.getOffsetBefore() : change.getOffsetAfter()).getTotalSeconds();
    }
}
