#!/usr/bin/env python3
"""Times whole processes, beside the NumPy baseline where it can do the job, and writes the table in docs/performance.md.

Run it on an idle machine.
"""
import os
import statistics
import subprocess
import sys
import time

from common import GRAPHON, TOOLS, publish, scenario_table, scenarios


def measure(command, heap=None):
    """Seconds, and peak resident megabytes."""
    start = time.perf_counter()
    environment = os.environ | ({"JAVA_OPTS": f"-Xmx{heap}"} if heap else {})
    process = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def row(work, command, rival=None, heap=None, runs=1):
    ours, theirs = zip(*[(measure(command, heap), rival and measure(rival)) for _ in range(runs)])
    seconds = lambda results: statistics.median(result[0] for result in results)
    shown = lambda results: f"{seconds(results):.1f} s, {max(result[1] for result in results):,.0f} MB"
    return [work, shown(ours), *([shown(theirs), f"{seconds(theirs) / seconds(ours):.2f}×"] if rival else ["", ""])]


def versus(work, table, **options):
    return row(work, [GRAPHON, "estimate", table, "--json"], [sys.executable, TOOLS / "baseline.py", table], **options)


if __name__ == "__main__":
    scenarios()
    measure([GRAPHON, "--version"])
    line, lake = scenario_table("line", 1), TOOLS.parent / "data/Sparkling.wtr"
    publish("performance.md", "speed", ["Work", "graphon-stream", "Baseline", "Speed ratio"], [
        versus("`estimate`: `line`, 4 M readings", line, runs=5),
        versus("`estimate`: `sensors`, 2.6 M readings", scenario_table("sensors", 1)),
        versus("`estimate`: `line`, 40 M readings, 256 MB heap", scenario_table("line", 1, 200_000), heap="256m"),
        row("`estimate`: `line`, an actor for each of 20,000 particles", [GRAPHON, "estimate", line, "--set", "cohort-size=1"]),
        row("`estimate`: Sparkling Lake, 184,160 readings", [GRAPHON, "estimate", lake], runs=3),
        row("`demo`", [GRAPHON, "demo"]),
        *(row(f"`simulate {preset}`: {n:,} particles, 20 steps", [GRAPHON, "simulate", preset, "--particles", n, "--steps", 20])
          for preset in ("line", "network") for n in (100_000, 1_000_000)),
    ])
