#!/usr/bin/env python3
"""Holds the density's error against the paper's rates as n grows, and writes the table and plot in docs/accuracy.md."""
import json

import matplotlib.figure
import numpy as np
from common import GRAPHON, ROOT, each, publish, run, simulate

SIZES = [1_000, 4_000, 16_000, 64_000, 256_000]
DT, STEPS, SEEDS = 0.01, 10, 12
# With G = 1, F = -z and V = -x the system is linear and its law normal, with a mean and variance that Euler steps give exactly.
LINEAR = ["--steps", STEPS, "--set", "g=1", "--set", "F=-z", "--set", "initial=sin(2*pi*u)+0.4*normal"]


def piped(table, *flags):
    return json.loads(run(GRAPHON, "estimate", "-", "--json", *flags, input=table))


def true_density(u, x):
    decay = 1 - 2 * DT
    variance = 0.16 * decay ** (2 * STEPS) + 0.25 * DT * (1 - decay ** (2 * STEPS)) / (1 - decay ** 2)
    mean = np.sin(2 * np.pi * u)[:, None] * decay ** STEPS
    return np.exp(-(x - mean) ** 2 / (2 * variance)) / np.sqrt(2 * np.pi * variance)


def average_density(x):
    return true_density(np.arange(1000) / 1000, x).mean(0)


def remark(n):
    """The Epanechnikov half-width of order n^(-1/5) that suits this law, and the n^(-4/5) error that it has in the limit."""
    x, spacing = np.linspace(-4, 4, 4001, retstep=True)
    roughness = np.sum(np.diff(average_density(x), 2) ** 2) / spacing ** 3
    width = (15 / roughness / n) ** (1 / 5)
    return width, 0.75 / n / width


def formula_error(n):
    """The expected error of the label average by the exact formula, with no binning and no draw."""
    x, spacing = np.linspace(-4, 4, 4001, retstep=True)
    kernel = np.maximum(0, 1 - (x / remark(n)[0]) ** 2)
    kernel /= kernel.sum()
    smoothed = np.array([np.convolve(row, kernel, "same") for row in true_density(np.arange(100) / 100, x)])
    variance = (np.sum(kernel ** 2) / spacing - np.mean(np.sum(smoothed ** 2, 1)) * spacing) / n
    return variance + np.sum((smoothed.mean(0) - average_density(x)) ** 2) * spacing


def density_errors(n, seed):
    """Mean squared errors at the last time: of the density, and of its average over labels."""
    table, errors = simulate("--particles", n, "--seed", seed, *LINEAR), []
    for label_width, state_width in ((n ** (-2 / 7), n ** (-1 / 7)), (1000, remark(n)[0])):
        grid = piped(table, "--topology", "ring", "--graphon", "lag", "--bandwidth", f"1,{label_width * n},{state_width}")["grid"]
        x = np.array(grid["state"])
        if label_width < 1:
            truth = true_density((np.array(grid["label"]) + 0.5) / n, x)
        else:
            truth = average_density(x)
        errors.append(np.mean((np.array(grid["density"][-1]) - truth) ** 2, axis=0).sum() * (x[1] - x[0]))
    return errors


def graphon_errors(n):
    table = simulate("--particles", n)
    return [piped(table, "--truth", "line", "--method", method).get("truth", {}).get("graphonError", np.nan) for method in ("weighted", "paper")]


def plot(errors):
    figure = matplotlib.figure.Figure(figsize=(9, 3.6), layout="constrained")
    left, right = figure.subplots(1, 2)
    sizes = np.array(SIZES)
    for column, name, bound, source in ((0, "density", errors[0, 0] * (sizes / sizes[0]) ** (-4 / 7), "slope of Theorem 4.5"),
                                        (1, "label average", errors[:, 3], "bound of Remark 4.7")):
        line, = left.loglog(sizes, errors[:, column], "o-", label=name)
        left.loglog(sizes, bound, ":", color=line.get_color(), label=source)
    right.loglog(sizes, errors[:, 4], "o-", label="weighted deconvolution")
    right.loglog(sizes, errors[:, 5], "o-", label="the paper's (2.5)")
    for axes, quantity in ((left, "integrated squared error"), (right, "relative error of G")):
        axes.set(xlabel="particles", ylabel=quantity)
        axes.legend(frameon=False)
    figure.savefig(ROOT / "docs/rates.png", dpi=110)


if __name__ == "__main__":
    densities = [np.mean(each(lambda seed: density_errors(n, seed), range(1, SEEDS + 1)), 0) for n in SIZES]
    errors = np.hstack([densities, [[formula_error(n), remark(n)[1]] for n in SIZES], each(graphon_errors, SIZES)])
    rows = [[f"{n:,}", *("no curve" if np.isnan(error) else f"{error:.2g}" for error in row)] for n, row in zip(SIZES, errors)]
    slopes = [np.polyfit(np.log(SIZES)[~np.isnan(column)], np.log(column[~np.isnan(column)]), 1)[0] for column in errors.T]
    rows += [["Fitted slope", *(f"{slope:.2f}" for slope in slopes)], ["The paper's rate", f"{-4 / 7:.2f}", f"{-4 / 5:.2f}", "", "", "", ""]]
    publish("accuracy.md", "rates", ["Particles", "Density", "Label average", "Exact formula", "Bound", "G, weighted", "G, paper"], rows)
    plot(errors)
