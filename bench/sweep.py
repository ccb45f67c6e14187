#!/usr/bin/env python3
"""Draws systems at random, adds a flaw to their readings, and writes how the product did in docs/accuracy.md.

    sweep.py [SYSTEMS FOR EACH FLAW] [FIRST SEED]
"""
import io
import json
import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from common import GRAPHON, publish, run, simulate

# In a syntax that both the product and Python read, once ^ is replaced.
SHAPES = ["exp(-(lag/{r})^1.5)", "1/(1+(lag/{r})^3)", "(1+lag/{r})^(-2)", "0.15+0.85*exp(-(lag/{r})^2)",
          "exp(-lag/{r}/2)*(1.2+cos(3*lag/{r}))", "1/cosh(2*lag/{r})", "(1+4*lag/{r})*exp(-2*lag/{r})", "1-tanh(3*(lag/{r}-1))/1.01"]
FORCES = ["-{k}*z", "-{k}*tanh(1.5*z)/1.5", "-{k}*sin(z)", "-{k}*z/(1+z^2)", "-{k}*(z+z^3/4)", "-{k}*z*(1+0.3*tanh(z))"]
FLAWS = ["none", "a crowd", "reading error", "absent readings", "own clocks", "join and leave", "uneven labels", "stuck sensor",
         "copying sensor", "unequal noise", "correlated noise", "common force", "wild values", "coarse sampling"]


def formula(text):
    return lambda **values: eval(text.replace("^", "**"), vars(np), values)


def sensors(flaw, g, force, u, rng):
    """Euler steps of a few sensors in equilibrium; by reading and sensor, the times and states."""
    n, substeps = len(u), 16 if flaw == "coarse sampling" else 4
    weights = g(lag=np.abs(u[:, None] - u)) / g(lag=np.diff(u)[np.diff(u) > 0].min()) / n
    h, degree = 0.01, weights.sum(1)
    mixing = np.diag(rng.permutation(np.geomspace(0.4, 2, n))) if flaw == "unequal noise" else np.eye(n)
    if flaw == "correlated noise":
        mixing = np.linalg.cholesky(0.8 ** np.abs(np.subtract.outer(np.arange(n), np.arange(n))))
    steps = 320_000 // n // (2 if substeps > 4 else 1)
    shocks = 0.5 * h ** 0.5 * rng.standard_normal((steps * substeps, n)) @ mixing.T
    if flaw == "common force":
        shocks += 1.5 * h * np.sin(h * np.arange(len(shocks)))[:, None]
    path = np.zeros_like(shocks)
    for k in range(1, len(path)):
        x = path[k - 1]
        path[k] = x + h * ((weights * force(z=x[:, None] - x)).sum(1) - 2 * degree * x) + shocks[k]
    ticks = np.arange(steps)[:, None] * substeps + (rng.integers(substeps, size=n) if flaw == "own clocks" else np.zeros(n, int))
    return ticks * h, np.take_along_axis(path, ticks, 0)


def spoil(flaw, x, rng):
    steps, n = x.shape
    one, other = 1 + rng.choice(n - 2, 2, replace=False)
    if flaw == "reading error":
        x += rng.uniform(0.03, 0.2) * rng.standard_normal(x.shape)
    elif flaw == "absent readings":
        x[rng.random(x.shape) < 0.25] = np.nan
    elif flaw == "join and leave":
        x[:steps // 5, 1::7] = x[-steps // 5:, 4::7] = np.nan
    elif flaw == "stuck sensor":
        x[steps // 4:, one] = x[steps // 4, one]
    elif flaw == "copying sensor":
        x[:, one] = x[:, other]
    elif flaw == "wild values":
        wild = rng.random(x.shape) < 1e-3
        x[wild] = rng.choice([-68.8, -9999, 85], wild.sum())


def trial(flaw, seed):
    rng = np.random.default_rng([seed, FLAWS.index(flaw)])
    shape = rng.choice(SHAPES).format(r=round(rng.uniform(0.08, 0.25), 3))
    force = rng.choice(FORCES).format(k=round(rng.uniform(4, 9), 1))
    g, n = formula(shape), 20_000 if flaw == "a crowd" else int(rng.choice([12, 20, 32]))
    labels = np.arange(n, dtype=float)
    if flaw == "uneven labels":
        labels = np.sort(np.r_[0, 1, n - 1, rng.integers(n, size=n - 3)]).astype(float)
    if flaw == "a crowd":
        table = simulate("--seed", seed, "--set", f"g=({shape})/{g(lag=0.0)}", "--set", f"F={force}")
    else:
        t, x = sensors(flaw, g, formula(force), labels / n, rng)
        spoil(flaw, x, rng)
        rows = np.stack(np.broadcast_arrays(t, np.arange(n), labels, x), -1).reshape(-1, 4)
        text = io.BytesIO()
        np.savetxt(text, rows[np.argsort(rows[:, 0], kind="stable")], "%.2f,%d,%g,%.6f", header="t,id,label,x", comments="")
        table = text.getvalue()
    found = json.loads(run(GRAPHON, "estimate", "-", "--json", input=table))
    if "lag" not in found.get("graphon", {}):
        print(flaw, n, shape, force, found["status"], found["notes"], file=sys.stderr)
        return None
    curve, sample = found["graphon"], labels[::max(1, n // 200)]
    lags = np.abs(np.subtract.outer(sample, sample)).ravel()
    lags = lags[lags > 0]
    truth = g(lag=lags / n) / g(lag=abs(curve["scaledAt"]) / n)
    value, lower, upper = (np.interp(lags, curve["lag"], curve[key]) for key in ("value", "lower", "upper"))
    size = np.linalg.norm(truth)
    result = np.linalg.norm(value - truth) / size, np.mean((lower - 1e-3 <= truth) & (truth <= upper + 1e-3)), np.linalg.norm(upper - lower) / 2 / size
    print(flaw, n, shape, force, np.round(result, 3), file=sys.stderr, flush=True)
    return result


if __name__ == "__main__":
    count, first = (int(word) for word in (sys.argv[1:] + ["6", "1"][len(sys.argv) - 1:]))
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(trial, *zip(*[(flaw, seed) for flaw in FLAWS for seed in range(first, first + count)])))
    rows = []
    for k, flaw in enumerate(FLAWS):
        curves = np.array([result for result in results[k * count:(k + 1) * count] if result]).reshape(-1, 3)
        error, covers, half = curves.mean(0)
        rows.append([flaw, f"{len(curves)} of {count}", f"{error:.3f}", f"{curves[:, 0].max(initial=0):.3f}", f"{covers:.0%}",
                     f"{curves[:, 1].min(initial=1):.0%}", f"{half:.3f}"])
    publish("accuracy.md", "sweep", ["Flaw", "Curves", "G error", "Worst", "Band covers", "Least", "Half-width"], rows)
