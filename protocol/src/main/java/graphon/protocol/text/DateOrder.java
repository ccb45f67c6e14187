package graphon.protocol.text;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The order of day, month and year in a date such as 03/04/24. */
public enum DateOrder {
    DMY,
    MDY,
    YMD;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Rules orders out, date by date. */
    public static final class Evidence {
        private final Set<DateOrder> possible = EnumSet.allOf(DateOrder.class);
        private final TimeColumn column = new TimeColumn();
        private CalendarTime.@Nullable Fields previous;

        public void see(String cell) {
            char[] text = cell.toCharArray();
            column.open(text).ifPresent(fields -> {
                Set<DateOrder> valid = EnumSet.copyOf(possible);
                valid.removeIf(order -> column.stamp(text, Optional.of(order)).isEmpty() || skipsAYear(order, fields));
                // A date that fits no order is damaged, and says nothing.
                if (!valid.isEmpty()) {
                    possible.retainAll(valid);
                    previous = fields;
                }
            });
        }

        /** From one row to the next, it is never the year alone that changes. */
        private boolean skipsAYear(DateOrder order, CalendarTime.Fields now) {
            if (previous == null || !now.shortYear() || previous.middle() != now.middle()) {
                return false;
            }
            boolean firstChanges = previous.first() != now.first();
            boolean lastChanges = previous.last() != now.last();
            return firstChanges != lastChanges && (order == YMD) == firstChanges;
        }

        public Optional<DateOrder> settled() {
            return possible.size() == 1 ? possible.stream().findFirst() : Optional.empty();
        }

        public List<DateOrder> possible() {
            return List.copyOf(possible);
        }
    }
}
