"""Times linklens beside NumPy, SciPy, igraph and R, and prints Markdown tables. See README.md."""
import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import igraph
import numpy as np
import pandas
import scipy

import growth
import peak_memory
import repaint
import rows_data
import rows_live
import rows_model
import table
from driver import Bench, Refused

# The columns that some rows share, or None for rows that print their own tables.
SECTIONS = [
    (table.SPEED_COLUMNS,
     [rows_live.edit, rows_live.threshold, rows_model.er, rows_model.rewire, rows_model.sweep,
      rows_model.ensemble, rows_data.csv, rows_model.solve, rows_data.bootstrap,
      rows_data.surrogates, rows_data.coherence, rows_data.phase, rows_data.recurrence,
      rows_data.glasso]),
    (repaint.COLUMNS, [repaint.keys]),
    (peak_memory.COLUMNS, [peak_memory.memory]),
    (None, [growth.growth, growth.files]),
]
NAMES = [row.__name__ for _, rows in SECTIONS for row in rows]


def parse_arguments():
    parser = argparse.ArgumentParser(prog="tests/bench", description=__doc__)
    parser.add_argument("--binary", default="build/linklens")
    parser.add_argument("--seed", type=int, default=random.randrange(10 ** 6), help="repeat a run")
    parser.add_argument("--file", type=Path, action="append", default=[], help="for the row `files`")
    parser.add_argument("rows", nargs="*", metavar="ROW", help="any of: " + " ".join(NAMES))
    arguments = parser.parse_args()
    for name in set(arguments.rows) - set(NAMES):
        parser.error(f"there is no row {name}; choose from {' '.join(NAMES)}")
    return arguments


def blas_kernel(*command):
    """OpenBLAS names its kernel as it loads."""
    said = subprocess.run(command, env=dict(os.environ, OPENBLAS_VERBOSE="2"), text=True,
                          capture_output=True).stderr
    return "".join(re.findall(r"Core: (\w+)", said)[-1:]) or "unknown"


def print_conditions(arguments):
    model = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or ["unknown"]
    versions = ", ".join(f"{module.__name__} {module.__version__}"
                         for module in (np, scipy, igraph, pandas))
    print(f"Processor: {model[0]}, {len(os.sched_getaffinity(0))} cores, "
          f"load {os.getloadavg()[0]:.1f}. Seed {arguments.seed}.\nPeer: {versions}.\n"
          f"OpenBLAS kernel: {blas_kernel(arguments.binary, '--version')} for linklens, "
          f"{blas_kernel(sys.executable, '-c', 'import scipy.linalg')} for the peer.")


def run_rows(bench, names):
    """Returns a line for each row that could not be compared."""
    failures = []
    for columns, rows in SECTIONS:
        chosen = [row for row in rows if row.__name__ in names]
        if chosen and columns:
            table.heading(*columns)
        for row in chosen:
            try:
                row(bench)
            except (Refused, table.Disagreement, OSError, subprocess.CalledProcessError) as error:
                failures.append(f"{row.__name__}: {error}")
    return failures


def main():
    arguments = parse_arguments()
    print_conditions(arguments)
    random.seed(arguments.seed)  # igraph draws from this generator
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.binary, Path(folder), np.random.default_rng(arguments.seed),
                      arguments.file)
        failures = run_rows(bench, arguments.rows or NAMES)
    sys.exit("\n".join(["", *failures]) if failures else 0)


main()
