#!/usr/bin/env python3
"""Times the product beside its alternatives, and writes the tables in the docs. Run it on an idle machine.

Its arguments choose among the tables: targets, forms, shapes, loops and stages. It needs numpy, scipy, polars and kdepy.
"""
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import GRAPHON, ROOT, TOOLS, Server, build, publish, run, scenario_table, scenarios
from forms import ways_in
from service import ingest, pieces

LAUNCHER = f"@{ROOT / 'conf/jvm.options'}"


def measure(command):
    """Seconds, and peak resident megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def in_turn(runs, *commands):
    """Each command's median seconds and greatest memory."""
    results = zip(*[[measure(command) for command in commands] for _ in range(runs)])
    return [(statistics.median(seconds for seconds, _ in own), max(memory for _, memory in own)) for own in results]


def processes(work, against, ours, theirs, runs):
    ours, theirs = in_turn(runs, ours, theirs)
    return [work, against, *(f"{seconds:.1f} s, {memory:,.0f} MB" for seconds, memory in (ours, theirs)), f"{theirs[0] / ours[0]:.2f}×"]


def rates(work, against, ours, theirs):
    return [work, against, f"{ours / 1e6:.2f} M/s", f"{theirs / 1e6:.2f} M/s", f"{ours / theirs:.2f}×"]


def early_and_warm(work, against, ours, theirs):
    """Each command prints its best rate in three rounds, and that of later ones. The medians of three runs are taken."""
    runs = [[[float(word) for word in run(*command).split()[-2:]] for command in (ours, theirs)] for _ in range(3)]
    ours, theirs = ([statistics.median(rates) for rates in zip(*own)] for own in zip(*runs))
    return [rates(f"{work}, warm", against, ours[1], theirs[1]), rates("The same, in the first three rounds", against, ours[0], theirs[0])]


def over_http(table):
    """Readings a second into a service that has just started."""
    bodies = [(0, body) for body in pieces(table)]
    with Server("--ephemeral") as server:
        return ingest(server, "cold", bodies)[0]


def targets():
    estimate = lambda table: [GRAPHON, "estimate", table, "--json"]
    versus = lambda work, table, runs: processes(work, "The baseline", estimate(table), [sys.executable, TOOLS / "baseline.py", table], runs)
    line = scenario_table("line", 101)
    bare = ["java", "-cp", f"{ROOT / 'src/target/graphon.jar'}:{ROOT / 'src/target/test-classes'}", "graphon.bench.BareAkka"]
    publish("performance.md", "speed", ["Work", "Against", "graphon-stream", "The other", "Speed ratio"], [
        versus("`line`, 4 M readings", line, 5),
        versus("`sensors`, 2.6 M readings", scenario_table("sensors", 11), 3),
        versus("`line`, 200,000 particles, 40 M readings", scenario_table("line", 101, 200_000), 5),
        processes("Sparkling Lake, 184,160 readings", "Starting and stopping Akka", estimate(TOOLS.parent / "data/Sparkling.wtr"), bare, 5),
        *early_and_warm("Batches in memory, 200,000 particles", "KDEpy's FFTKDE",
                        [*JAVA, "graphon.bench.InMemory", "particles = 200000", 4096], [sys.executable, ROOT / "bench/kde.py"]),
        *early_and_warm("An actor for each of 10,000 particles", "Acknowledged Akka messages",
                        [*JAVA, "graphon.bench.InMemory", "particles = 10000", 1], [*bare, 10_000, 200]),
        rates("`line` as CSV over HTTP", "`estimate`", over_http(line), 4_020_000 / in_turn(3, estimate(line))[0][0]),
    ])


def pair(work, small, large):
    return [work, f"{small:.1f} s", f"{large:.1f} s", f"{large / small:.1f}×"]


def forms():
    def times(particles):
        with tempfile.TemporaryDirectory() as scratch:
            table = Path(scratch) / "line.csv"
            run(GRAPHON, "simulate", "line", "--particles", particles, "--steps", 99, "--out", table)
            return {name: measure(command)[0] for name, command in ways_in(table, Path(scratch))} | {"HTTP": 100 * particles / over_http(table)}

    small, large = times(10_000), times(100_000)
    publish("performance.md", "forms", ["Form of `line`, 100 steps", "10,000 particles", "100,000", "Growth"],
            [pair(name, small[name], large[name]) for name in large])


def shapes():
    def times(preset, keys, flags):
        with tempfile.TemporaryDirectory() as scratch:
            table = Path(scratch) / "readings.csv"
            simulating = measure([GRAPHON, "simulate", preset, "--out", table, *(f"--set={key}" for key in keys)])[0]
            return simulating, measure([GRAPHON, "estimate", table, "--json", *flags])[0]

    rows = []
    for work, preset, keys, growing, flags in [
        ("12 sensors, 10,000 steps or 100,000", "sensors", ["particles=12"], ("steps", 10_000), []),
        ("40 sensors or 400, 1,000 steps", "sensors", ["steps=1000"], ("particles", 40), []),
        ("48 sensors, `--graphon lag`, 2,000 steps or 20,000", "sensors", [], ("steps", 2000), ["--graphon", "lag"]),
        ("The same, `--graphon general`", "sensors", [], ("steps", 2000), ["--graphon", "general"]),
        ("The same in two dimensions", "sensors", ["dimension=2"], ("steps", 2000), []),
        ("100,000 particles or a million, 20 steps", "line", ["steps=20"], ("particles", 100_000), []),
        ("2,000 or 20,000 in two dimensions, 20 steps", "network", ["steps=20", "dimension=2"], ("particles", 2000), []),
        ("The same in three dimensions", "network", ["steps=20", "dimension=3"], ("particles", 2000), []),
    ]:
        small, large = (times(preset, [*keys, f"{growing[0]}={factor * growing[1]}"], flags) for factor in (1, 10))
        rows.append([*pair(work, small[1], large[1]), f"{small[0]:.1f} s, {large[0]:.1f} s"])
    publish("performance.md", "shapes", ["System", "`estimate`, the smaller", "Ten times the size", "Growth", "`simulate`"], rows)


def loops():
    with tempfile.NamedTemporaryFile() as results:
        run(*JAVA, "org.openjdk.jmh.Main", "-f", 1, "-jvmArgs", f"{LAUNCHER} -Xms2g", "-rf", "json", "-rff", results.name)
        scores = {(one["benchmark"].rsplit(".", 1)[1], one["params"]["particles"]): one["primaryMetric"]["score"] for one in json.load(open(results.name))}
    stages = {"parse": "Parsing CSV", "frame": "Judging, steps and frames", "fold": "The fold and the sums"}
    publish("performance.md", "loops", ["Stage", "64 particles", "200,000"],
            [[name, *(f"{scores[stage, particles]:,.0f} ns" for particles in ("64", "200000"))] for stage, name in stages.items()])


def stages():
    sizes = (100_000, 300_000, 1_000_000)
    measured = [{name: (int(size), float(millis)) for name, size, millis in map(str.split, run(
        *JAVA, LAUNCHER, "-Xms3g", "graphon.bench.Stages", particles, text=True).splitlines())} for particles in sizes]
    names = {"request": "A request, in CSV", "parse": "Parsing, to the store's entries", "judge": "Judging, to the shares",
             "steps": "Steps, and their receipts", "bin": "Binning, to a frame's sums",
             "fold": "The fold, to normal equations", "add": "Adding the kernel sums"}
    publish("scaling.md", "stages", ["Stage", *(f"{particles:,} particles" for particles in sizes)],
            [[name, *(f"{own[stage][0] / 1e6:.2f} MB" + (f", {own[stage][1]:.1f} ms" if own[stage][1] else "") for own in measured)]
             for stage, name in names.items()])


if __name__ == "__main__":
    scenarios()
    JAVA = build()
    for table in (targets, forms, shapes, loops, stages):
        if table.__name__ in sys.argv[1:] or not sys.argv[1:]:
            table()
