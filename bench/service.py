#!/usr/bin/env python3
"""Times the service: ingest with and without the store, answers under load, the heap over a billion readings, and a restart.

It writes the table in docs/performance.md. Run it on an idle machine.
"""
import io
import json
import tempfile
import threading
import time

import numpy as np
from common import Server, publish, run, scenario_table

CROWD, FRAMES, DT = 200_000, 10, 0.01


def pieces(table, rows=200_000):
    header, *lines = table.read_bytes().splitlines(keepends=True)
    return [header + b"".join(lines[k:k + rows]) for k in range(0, len(lines), rows)]


def ingest(server, name, bodies, asking=False):
    """Readings a second, up to the end of the fold, and the seconds that each answer took meanwhile."""
    waits, done = [], threading.Event()

    def ask():
        while not done.wait(1 - (waits[-1] % 1 if waits else 0)):
            start = time.perf_counter()
            server.call("GET", f"{name}/estimate")
            waits.append(time.perf_counter() - start)

    server.call("PUT", name, "{}")
    asker = threading.Thread(target=ask if asking else None)
    asker.start()
    start = time.perf_counter()
    readings = sum(json.loads(server.call("POST", f"{name}/readings?run={repeat}", body))["readings"]["accepted"] for repeat, body in bodies)
    server.call("POST", f"{name}/flush")
    seconds = time.perf_counter() - start
    done.set()
    asker.join()
    server.call("DELETE", name)
    return readings / seconds, waits


def rates(scenario, repeats):
    table = scenario_table(scenario, 1)
    once = pieces(table)
    bodies = [(repeat, body) for repeat in range(repeats) for body in once]
    with Server("--ephemeral") as server:
        ingest(server, "cold", bodies[:len(once)])
        server.call("POST", "warm/readings", once[0])
        server.call("GET", "warm/estimate")
        plain, _ = ingest(server, "plain", bodies)
        asked, waits = ingest(server, "asked", bodies, asking=True)
    with tempfile.TemporaryDirectory() as folder, Server("--data", folder) as server:
        ingest(server, "cold", bodies[:len(once)])
        durable, _ = ingest(server, "durable", bodies)
    return [f"{plain / 1e6:.2f} M", f"{durable / plain:.0%}", f"{1 - asked / plain:.0%}",
            f"{1000 * np.median(waits):.0f} ms", f"{1000 * np.percentile(waits, 95):.0f} ms of {len(waits)}", f"{1000 * max(waits):.0f} ms"]


def billion():
    """A crowd of independent walkers. Their ten steps are sent there and back again, so that making them costs nothing."""
    rng = np.random.default_rng(1)
    there = rng.standard_normal(CROWD) + 0.05 * np.cumsum(rng.standard_normal((FRAMES + 1, CROWD)), 0)
    bodies = []
    for frames in (there[:-1], there[:0:-1]):
        np.save(body := io.BytesIO(), frames.astype("f4"))
        bodies.append(body.getvalue())
    heaps = []
    with tempfile.TemporaryDirectory() as folder:
        with Server("--data", folder) as server:
            for piece in range(10 ** 9 // (CROWD * FRAMES)):
                server.call("POST", f"crowd/readings?dt={DT}&start={piece * FRAMES * DT:.2f}", bodies[piece % 2])
                if (piece + 1) * CROWD * FRAMES in (10 ** 8, 10 ** 9):
                    heaps.append(server.heap())
            disk = int(run("du", "-sm", folder).split()[0])
        with Server("--data", folder) as server:
            assert json.loads(server.call("GET", "crowd"))["readings"]["accepted"] == 10 ** 9
            return [f"{heaps[0]:.0f} MB", f"{heaps[1]:.0f} MB", f"{disk} MB", f"{server.ready:.1f} s"]


if __name__ == "__main__":
    publish("performance.md", "service",
            ["CSV over HTTP", "Readings a second, ephemeral", "With the store",
             "Cost of asking each second", "Answer, median", "95th percentile", "Slowest"],
            [[f"`{scenario}`", *rates(scenario, repeats)] for scenario, repeats in (("line", 48), ("sensors", 8))])
    publish("performance.md", "billion", ["Heap at 100 million readings", "At a billion", "Store", "Ready after kill -9"], [billion()])
