package graphon.protocol.read;

import graphon.numerics.InputException;
import graphon.protocol.text.Cells;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Each particle's label, by its {@link Ids id}. */
public record LabelMap(Map<Long, Double> byId) {
    /** From pairs of a name and a label. */
    public static LabelMap of(List<Map.Entry<String, Double>> pairs) {
        Map<Long, Double> byId = new HashMap<>();
        for (Map.Entry<String, Double> pair : pairs) {
            Double earlier = byId.put(Ids.of(pair.getKey()), pair.getValue());
            if (earlier != null && !earlier.equals(pair.getValue())) {
                throw new InputException("--label-map gives the id " + Cells.quote(pair.getKey()) + " two labels.");
            }
        }
        return new LabelMap(byId);
    }

    public Optional<Double> label(long id) {
        return Optional.ofNullable(byId.get(id));
    }
}
