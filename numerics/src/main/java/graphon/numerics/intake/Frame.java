package graphon.numerics.intake;

import java.util.ArrayList;
import java.util.List;

/**
 * One sampling step of the whole population.
 *
 * @param readings the readings from {@code time} up to the next frame, with their steps
 * @param present every particle's last state at or before {@code time}. Only these may explain the steps: a later
 *     state would leak a step's own noise into its regressors.
 * @param moments of the present states, along each axis
 */
public record Frame(double time, Observations readings, Observations present, List<Moments> moments) {
    static Frame of(double time, Observations readings, Observations present) {
        List<Moments> moments = new ArrayList<>(present.dimension);
        for (int axis = 0; axis < present.dimension; axis++) {
            moments.add(Moments.of(present, axis));
        }
        return new Frame(time, readings, present, moments);
    }

    public boolean isCrowded() {
        return present.size() > Layout.FEW;
    }
}
