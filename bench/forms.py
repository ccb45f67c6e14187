"""Writes one table of readings in each form that the product reads."""
import gzip

import numpy as np
import polars as pl
from common import GRAPHON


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

    dated = rows.with_columns(t=pl.from_epoch((pl.col("t") * 6000).round().cast(pl.Int64) + 1_700_000_000))
    noise = np.random.default_rng(1)
    writers = {
        "long CSV": rows.write_csv,
        "wide CSV": lambda file: np.savetxt(file, np.column_stack([np.arange(len(states)), states]), "%.6f", ",", comments="",
                                            header="t," + ",".join(f"s{i}" for i in ids)),
        "every digit, as NumPy saves it": lambda file: rows.cast(pl.Float64).with_columns(pl.col("x") + noise.normal(0, 1e-7, len(rows))).write_csv(
            file, float_scientific=True, float_precision=18),
        "names for ids": rows.with_columns(id="sensor_" + pl.col("id").cast(pl.String)).write_csv,
        "a twentieth missing": rows.with_columns(x=pl.when(pl.Series(noise.random(len(rows)) > 0.05)).then("x")).write_csv,
        "calendar times": dated.write_csv,
        "the same, sorted by id": dated.sort("id", maintain_order=True).write_csv,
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
