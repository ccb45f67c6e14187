#!/usr/bin/env python3
"""Times each feed beside a bare client of the same broker, and writes the table in docs/performance.md. It needs mosquitto."""
import tempfile

from common import build, publish, run


def row(kind, per_message, steps):
    with tempfile.TemporaryDirectory() as folder:
        output = run(*JAVA, "-XX:+UseSerialGC", "-Xms1g", "-DrealClock=true", "-Dpartitions=3", "graphon.bench.Feeds", kind, per_message, steps, folder, text=True)
    bare, ours = map(float, output.split()[-2:])
    return [kind, f"{per_message:,}", f"{bare:,.0f}", f"{ours:,.0f}", f"{ours / bare:.0%}"]


if __name__ == "__main__":
    JAVA = build()
    publish("performance.md", "feeds", ["Broker", "Readings a message", "Bare client, readings a second", "The service, with its store", "Ratio"],
            [row("mosquitto", 1, 10), row("mosquitto", 100, 200), row("kafka", 1, 150), row("kafka", 100, 300)])
