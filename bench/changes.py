#!/usr/bin/env python3
"""How soon a change of coupling is found, and how seldom one is found where there is none. Writes docs/accuracy.md's tables."""
import json
import sys

import numpy as np
from common import GRAPHON, TABLES, Server, each, publish, run, scenario_table, scenarios

SEEDS = range(1, 1 + int(sys.argv[1]) if sys.argv[1:] else 21)
SWITCH = 1240
# The scenario `switch` in the product's own simulator, with ten times as long before the change.
LONG = ["switch", "--particles", 64, "--steps", 256_000, "--set", "substeps=3", "--set", "change-at=12400", "--set", "F=-6*z*exp(-z^2/2)",
        "--set", "g=exp(-(lag/0.15)^2/2)", "--set", "later-g=exp(-(lag/0.08)^2/2)+0.6*exp(-((lag-0.3)/0.06)^2/2)"]


def daily_table(seed):
    """`sensors` under a cycle of 5, 24 or 240 units of time, which pushes the low labels hardest and makes the noise swell."""
    table, s = TABLES / f"daily{seed}.csv", scenarios().SENSORS
    if not table.exists():
        rng, day, h = np.random.default_rng(seed), (5, 24, 240)[seed % 3], s.dt / s.substeps
        u = (np.arange(s.particles) + 0.5) / s.particles
        drift, x, path = scenarios().pairwise_drift(s, u), 0.3 * rng.standard_normal((s.particles, 1)), []
        for substep in range(s.steps * s.substeps):
            sun = np.sin(2 * np.pi * substep * h / day)
            x = x + (drift(x) + 0.8 * np.exp(-2 * u[:, None]) * sun) * h + s.sigma * (1 + 0.3 * sun) * np.sqrt(h) * rng.standard_normal(x.shape)
            if substep % s.substeps == 0:
                path.append([substep * h, *x[:, 0]])
        np.savetxt(table, path, "%.6f", ",", header="t," + ",".join(f"s{i}" for i in range(s.particles)), comments="")
    return table


def changes(server, name, seed):
    """Sent live. The test of form has no part in finding changes, and is left out."""
    table, system = daily_table(seed) if name == "daily" else scenario_table(name, seed), f"{name}{seed}"
    server.call("PUT", system, json.dumps({"graphon": "lag", "topology": "ring" if name == "switch" else "line"}))
    server.call("POST", f"{system}/readings", table.read_bytes())
    server.call("POST", f"{system}/flush")
    found = json.loads(server.call("GET", f"{system}/estimate"))
    server.call("DELETE", system)
    print(system, found["changes"], file=sys.stderr, flush=True)
    return found["changes"]


def after_long_run(seed):
    table = run(GRAPHON, "simulate", *LONG, "--seed", seed)
    return json.loads(run(GRAPHON, "estimate", "-", "--json", "--graphon", "lag", "--topology", "ring", input=table))["changes"]


def timing(name, found, truth):
    once = [changes[0] for changes in found if len(changes) == 1]
    delays = [change["detected"] - truth for change in once]
    return [name, f"{len(once)} of {len(found)}", f"{max(abs(change['time'] - truth) for change in once):.0f}", f"{np.median(delays):.0f}", f"{max(delays):.0f}"]


def alarms(server):
    publish("accuracy.md", "alarms", ["System with no change", "Seeds with no alarm"], [
        [name, f"{sum(not found for found in each(lambda seed: changes(server, name, seed), SEEDS))} of {len(SEEDS)}"]
        for name in ("daily", "rough", "weather", "shift", "line", "sensors")])


if __name__ == "__main__":
    scenarios()
    with Server("--ephemeral") as live:
        publish("accuracy.md", "changes", ["System", "Seeds with exactly one change", "Worst error of its time", "Median delay", "Worst delay"], [
            timing("`switch`", each(lambda seed: changes(live, "switch", seed), SEEDS[:8]), SWITCH),
            timing("The same, after a run ten times as long", each(after_long_run, SEEDS[:2]), 10 * SWITCH)])
        alarms(live)
