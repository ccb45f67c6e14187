#!/usr/bin/env python3
"""Readings a second that KDEpy's FFTKDE turns into density and drift sums on 64 x 64 nodes, step by step, from memory."""
import time

import numpy as np
from KDEpy import FFTKDE

PARTICLES, STEPS = 200_000, 20

if __name__ == "__main__":
    rng = np.random.default_rng(1)
    states = 0.5 * rng.standard_normal(PARTICLES) + 0.05 * np.cumsum(rng.standard_normal((STEPS + 1, PARTICLES)), 0)
    labels = np.linspace(0, 1, PARTICLES)
    rates = []
    for _ in range(10):
        start = time.perf_counter()
        for now, move in zip(states, np.diff(states, axis=0)):
            points = np.column_stack([labels, now])
            # Weights must be positive; the shift is a multiple of the density, and can be taken off again.
            for weights in (None, move - move.min() + 1e-9):
                FFTKDE(kernel="epa", bw=0.05).fit(points, weights).evaluate((64, 64))
        rates.append(PARTICLES * STEPS / (time.perf_counter() - start))
    print(max(rates[:3]), np.median(rates[5:]))
