#!/usr/bin/env python3
"""Scores the product on an independent simulator's scenarios, and writes the tables in docs/accuracy.md.

    accuracy.py [errors] [verdicts] [baseline]
"""
import json
import sys

import numpy as np
from common import TOOLS, each, estimate, publish, run, scenario_table, scenarios

ROWS = [("line", None), ("line", 200_000)] + [(name, None) for name in (
    "ring cusp consensus kuramoto sensors ragged noisy weather rough plane communities".split())]


def title(name, particles):
    return f"`{name}`" + (f", {particles:,} particles" if particles else "")


def scored(name, seed, particles=None, *flags):
    scenario = scenarios().SCENARIOS[name]
    found = estimate(scenario_table(name, seed, particles), *scenario.flags.split(), *flags)
    return {"status": found["status"], "error": found["readingError"]} | scenarios().score(scenario, found)


def mean(scores, key):
    return np.mean([score.get(key, np.nan) for score in scores])


def errors():
    rows, seeds = [], range(1, 6)
    for name, particles in ROWS:
        scores = each(lambda seed: scored(name, seed, particles), seeds)
        rows.append([title(name, particles), *(f"{mean(scores, key):.3f}" for key in ("graphon_error", "force_error")),
                     f"{mean(scores, 'coverage'):.0%}", f"{mean(scores, 'half_width'):.3f}", f"{mean(scores, 'error'):.2g}"])
        print(rows[-1], file=sys.stderr, flush=True)
    publish("accuracy.md", "errors", ["Scenario", "G error", "F error", "Band covers", "Half-width", "Reading error found"], rows)
    papers = [[title(name, None), f"{mean(each(lambda seed: scored(name, seed, None, '--method', 'paper'), seeds), 'graphon_error'):.3f}"]
              for name in ("line", "ring")]
    publish("accuracy.md", "paper", ["Scenario", "G error of `--method paper`"], papers)


def verdicts():
    words = ["estimated", "no-interaction", "undetermined"]
    rows = []
    for name in ("flat", "uncoupled", "weak"):
        found = each(lambda seed: scored(name, seed)["status"], range(1, 21))
        rows.append([title(name, None), *map(found.count, words)])
        print(rows[-1], file=sys.stderr, flush=True)
    publish("accuracy.md", "verdicts", ["Scenario", *(f"`{word}`" for word in words)], rows)


def baseline():
    def both(name, seed, particles):
        scenario = scenarios().SCENARIOS[name]
        ours = scored(name, seed, particles)
        theirs = json.loads(run(sys.executable, TOOLS / "baseline.py", scenario_table(name, seed, particles), *scenario.flags.split()))
        return ours.get("graphon_error", np.nan), scenarios().score(scenario, theirs)["graphon_error"]

    rows = []
    for name, particles in ROWS[:7]:
        # The two largest scenarios get one seed.
        seeds = [101] if particles or name == "sensors" else range(101, 104)
        found = np.array([both(name, seed, particles) for seed in seeds])
        rows.append([title(name, particles), len(found), *(f"{error:.3f}" for error in found.mean(0))])
    publish("accuracy.md", "baseline", ["Scenario", "Seeds", "G error", "The baseline's"], rows)


if __name__ == "__main__":
    scenarios()
    for part in sys.argv[1:] or ["errors", "verdicts", "baseline"]:
        {"errors": errors, "verdicts": verdicts, "baseline": baseline}[part]()
