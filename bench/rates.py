#!/usr/bin/env python3
"""Holds the density's error against the paper's rates as n grows, and writes the table and plot in docs/accuracy.md."""
import json

import matplotlib.figure
import numpy as np
from common import GRAPHON, ROOT, each, publish, run, simulate

SIZES = [1_000, 4_000, 16_000, 64_000, 256_000]
DT, STEPS, SEEDS = 0.01, 10, 4
# With G = 1, F = -z and V = -x the system is linear and its law normal, with a mean and variance that Euler steps give exactly.
LINEAR = ["--steps", STEPS, "--set", "g=1", "--set", "F=-z", "--set", "initial=sin(2*pi*u)+0.4*normal"]


def piped(table, *flags):
    return json.loads(run(GRAPHON, "estimate", "-", "--json", *flags, input=table))


def true_density(u, x):
    decay = 1 - 2 * DT
    variance = 0.16 * decay ** (2 * STEPS) + 0.25 * DT * (1 - decay ** (2 * STEPS)) / (1 - decay ** 2)
    mean = np.sin(2 * np.pi * u)[:, None] * decay ** STEPS
    return np.exp(-(x - mean) ** 2 / (2 * variance)) / np.sqrt(2 * np.pi * variance)


def density_errors(n, seed):
    """Mean squared errors at the last time: of the density, and of its average over labels."""
    table, errors = simulate("--particles", n, "--seed", seed, *LINEAR), []
    for label_width, state_width in ((n ** (-2 / 7), n ** (-1 / 7)), (1000, n ** (-1 / 5))):
        grid = piped(table, "--topology", "ring", "--graphon", "lag", "--bandwidth", f"1,{label_width * n},{state_width}")["grid"]
        x = np.array(grid["state"])
        if label_width < 1:
            truth = true_density((np.array(grid["label"]) + 0.5) / n, x)
        else:
            truth = true_density(np.arange(1000) / 1000, x).mean(0)
        errors.append(np.mean((np.array(grid["density"][-1]) - truth) ** 2, axis=0).sum() * (x[1] - x[0]))
    return errors


def graphon_errors(n):
    table = simulate("--particles", n)
    return [piped(table, "--truth", "line", "--method", method).get("truth", {}).get("graphonError", np.nan) for method in ("weighted", "paper")]


def plot(errors):
    figure = matplotlib.figure.Figure(figsize=(9, 3.6), layout="constrained")
    left, right = figure.subplots(1, 2)
    sizes = np.array(SIZES)
    for column, name, rate, source in ((0, "density", 4 / 7, "Theorem 4.5"), (1, "label average", 4 / 5, "Remark 4.7")):
        line, = left.loglog(sizes, errors[:, column], "o-", label=name)
        left.loglog(sizes, errors[0, column] * (sizes / sizes[0]) ** -rate, ":", color=line.get_color(), label=f"slope of {source}")
    right.loglog(sizes, errors[:, 2], "o-", label="weighted deconvolution")
    right.loglog(sizes, errors[:, 3], "o-", label="the paper's (2.5)")
    for axes, quantity in ((left, "integrated squared error"), (right, "relative error of G")):
        axes.set(xlabel="particles", ylabel=quantity)
        axes.legend(frameon=False)
    figure.savefig(ROOT / "docs/rates.png", dpi=110)


if __name__ == "__main__":
    densities = [np.mean(each(lambda seed: density_errors(n, seed), range(1, SEEDS + 1)), 0) for n in SIZES]
    errors = np.hstack([densities, each(graphon_errors, SIZES)])
    rows = [[f"{n:,}", *("no curve" if np.isnan(error) else f"{error:.2g}" for error in row)] for n, row in zip(SIZES, errors)]
    slopes = [np.polyfit(np.log(SIZES)[~np.isnan(column)], np.log(column[~np.isnan(column)]), 1)[0] for column in errors.T]
    rows += [["Fitted slope", *(f"{slope:.2f}" for slope in slopes)], ["The paper's rate", f"{-4 / 7:.2f}", f"{-4 / 5:.2f}", "", ""]]
    publish("accuracy.md", "rates", ["Particles", "Density", "Label average", "G, weighted", "G, paper"], rows)
    plot(errors)
