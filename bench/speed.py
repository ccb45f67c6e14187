#!/usr/bin/env python3
"""Times whole processes, beside the NumPy baseline where it can do the job, and writes the table in docs/performance.md.

Run it on an idle machine.
"""
import gzip
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl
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


def ways_in(table, folder):
    """The table's readings in each form, with the command that reads it."""
    rows = pl.read_csv(table, infer_schema_length=None)
    states = rows["x"].to_numpy().reshape(-1, rows["id"].n_unique())
    ids = np.arange(states.shape[1])

    def dump(file):
        with open(file, "wb") as out:
            for step, frame in enumerate(states):
                out.write(f"ITEM: TIMESTEP\n{step}\nITEM: ATOMS id x\n".encode())
                pl.DataFrame({"id": ids, "x": frame}).write_csv(out, separator=" ", include_header=False)

    writers = {
        "long CSV": rows.write_csv,
        "wide CSV": lambda file: np.savetxt(file, np.column_stack([np.arange(len(states)), states]), "%.6f", ",", comments="",
                                            header="t," + ",".join(f"s{i}" for i in ids)),
        "calendar times": rows.with_columns(t=pl.from_epoch((pl.col("t") * 6000).round().cast(pl.Int64) + 1_700_000_000)).write_csv,
        "shuffled": rows.sample(fraction=1, shuffle=True, seed=1).write_csv,
        "gzip": lambda file: file.write_bytes(gzip.compress(table.read_bytes(), 1)),
        "JSON Lines": rows.write_ndjson,
        "LAMMPS dump": dump,
        "`.npy`": lambda file: np.save(open(file, "wb"), states),
    }
    for name, write in writers.items():
        write(folder / "readings")
        yield name, [GRAPHON, "estimate", folder / "readings", "--json"]
    yield "standard input", ["sh", "-c", 'cat "$1" | "$0" estimate - --json', GRAPHON, table]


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
    with tempfile.TemporaryDirectory() as scratch:
        small, large = ({name: measure(command)[0] for name, command in ways_in(table, Path(scratch))}
                        for table in (scenario_table("line", 1, 2000), line))
    publish("performance.md", "forms", ["Form of `line`", "2,000 particles", "20,000 particles"],
            [[name, f"{small[name]:.1f} s", f"{large[name]:.1f} s"] for name in large])
