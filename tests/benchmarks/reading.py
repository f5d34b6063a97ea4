"""Reading a table with words and gaps: python -m tests.benchmarks.reading

It needs `pip install pandas`.
"""

import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pandas

from app.data.tables.features import make_table, read_feature_sheet
from app.data.tables.fields import read_fields
from app.data.tables.labels import evident_label


def write_table(path, rows):
    """A name, 20 columns of numbers, 8 of words and a label, with gaps in 5% of the features."""
    rng = np.random.default_rng(0)
    numbers = rng.normal(50, 20, (rows, 20)).round(4).astype(str)
    words = rng.choice(["red", "green", "blue", "light grey"], (rows, 8))
    cells = np.hstack([numbers, words])
    cells[rng.random(cells.shape) < 0.05] = ""
    lines = [f"Person {n},{','.join(row)},{'ab'[n % 2]}" for n, row in enumerate(cells)]
    header = ",".join(["name", *(f"f{n}" for n in range(28)), "label"])
    path.write_text("\n".join([header, *lines]))


def read(path):
    fields = read_fields(read_feature_sheet(path))
    return make_table(fields, "table", evident_label(fields))


def cpu_seconds(reader, path):
    start = time.process_time()
    reader(path)
    return time.process_time() - start


def main():
    with tempfile.TemporaryDirectory() as folder:
        for rows in (2_000, 20_000):
            write_table(path := Path(folder, "table.csv"), rows)
            ours, peer = (
                min(cpu_seconds(reader, path) for _ in range(3))
                for reader in (read, pandas.read_csv)
            )
            tracemalloc.start()
            read(path)
            peak = tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
            print(f"{rows:,} rows: {ours:.3f} s and {peak:.1f} MB; pandas takes {peer:.3f} s")


if __name__ == "__main__":
    main()
