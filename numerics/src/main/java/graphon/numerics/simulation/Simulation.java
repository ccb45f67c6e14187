package graphon.numerics.simulation;

import graphon.numerics.InputException;
import graphon.numerics.Interval;
import graphon.numerics.Numbers;
import graphon.numerics.intake.Readings;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.apache.commons.rng.simple.RandomSource;

/**
 * Runs a {@link ParticleSystem} by Euler–Maruyama steps and gives its readings in order of time. Particle i has the id
 * i. The readings depend on the seed alone, not on the batch size.
 */
public final class Simulation implements Iterator<Readings> {
    /** Up to here all pairs cost less than the mesh. */
    private static final int ALL_PAIRS = 600;

    /** The mesh is for one dimension, so more have all pairs for as long as that is bearable. */
    private static final int ALL_PAIRS_AT_MOST = 3000;

    private final ParticleSystem system;
    private final int batchSize;
    private final ZigguratSampler.NormalizedGaussian normal;
    private final UniformRandomProvider random;
    private final Tabulated external;
    private final Tabulated sigma;

    private final double[] states;
    private final double[] drift;
    private Interaction interaction;
    private double[] degrees;
    private boolean changed;
    private Interval range;
    private int step;
    private double time;
    private int particle;

    public Simulation(ParticleSystem system, long seed, int batchSize) {
        this.system = system;
        this.batchSize = batchSize;
        random = RandomSource.XO_SHI_RO_256_PP.create(seed);
        normal = ZigguratSampler.NormalizedGaussian.of(random);
        int dimension = system.dimension();
        states = new double[system.particles() * dimension];
        Arrays.setAll(
                states,
                k -> system.wrap()
                        .state(system.initial()
                                .state(
                                        system.place(k / dimension),
                                        k % dimension,
                                        normal.sample(),
                                        random.nextDouble())));
        range = finiteRange("The initial law gives a state that is not a finite number.");
        drift = new double[states.length];
        interaction = interaction(system, random);
        degrees = interaction.degrees();
        external = new Tabulated(system.external());
        sigma = new Tabulated(system.sigma());
    }

    private static Interaction interaction(ParticleSystem system, UniformRandomProvider random) {
        if (system.randomDegree().isPresent()) {
            return new RandomEdges(system, system.randomDegree().getAsInt(), random);
        }
        if (system.dimension() > 1 && system.particles() > ALL_PAIRS_AT_MOST) {
            throw new InputException("With a state of several dimensions, fixed weights allow "
                    + Numbers.count(ALL_PAIRS_AT_MOST) + " particles. Set edges = random for more.");
        }
        return system.dimension() > 1 || system.particles() <= ALL_PAIRS
                ? new AllPairs(system)
                : new MeshInteraction(system);
    }

    @Override
    public boolean hasNext() {
        return step < system.sampling().steps() || particle < system.particles();
    }

    @Override
    public Readings next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Readings.Builder batch = new Readings.Builder(batchSize, system.dimension());
        while (batch.room() > 0 && hasNext()) {
            if (particle == system.particles()) {
                advance();
            }
            batch.add(time, particle, system.label(particle), states, particle * system.dimension());
            particle++;
        }
        return batch.build();
    }

    private void advance() {
        ParticleSystem.Sampling sampling = system.sampling();
        if (!changed && system.later().filter(later -> time >= later.time()).isPresent()) {
            changed = true;
            interaction = interaction(system.over(new Interval(time, time)), random);
            degrees = interaction.degrees();
        }
        // In decimals, so that the third step of 0.1 is at 0.3.
        time = BigDecimal.valueOf(sampling.dt())
                .multiply(BigDecimal.valueOf(++step))
                .doubleValue();
        particle = 0;
        double h = sampling.dt() / sampling.substeps();
        double root = Math.sqrt(h);
        int dimension = system.dimension();
        for (int substep = 0; substep < sampling.substeps(); substep++) {
            Arrays.fill(drift, 0);
            interaction.addTo(drift, states, range);
            system.fitted()
                    .ifPresent(fitted -> Arrays.setAll(
                            drift,
                            k -> drift[k] + fitted.freeTerm().applyAsDouble(system.place(k / dimension), states[k])));
            external.cover(range);
            sigma.cover(range);
            for (int k = 0; k < states.length; k++) {
                double x = states[k];
                double pushed = drift[k] + degrees[k / dimension] * external.at(x);
                states[k] = system.wrap().state(x + pushed * h + sigma.at(x) * root * normal.sample());
            }
            range = finiteRange("The simulation broke down by t = " + time + ": a state is no longer a finite number. "
                    + "Check that F, V and sigma are defined there, or raise substeps.");
        }
    }

    private Interval finiteRange(String otherwise) {
        double low = states[0];
        double high = low;
        for (double x : states) {
            if (!(Math.abs(x) < 1e150)) {
                throw new InputException(otherwise);
            }
            low = x < low ? x : low;
            high = x > high ? x : high;
        }
        return new Interval(low, high);
    }
}
