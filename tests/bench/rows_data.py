"""The work on observations. Both sides start with the table in memory, but for the CSV."""
import subprocess
from pathlib import Path

import numpy as np

import inputs
import peer_data
from driver import time_fresh, time_peer
from table import agree, agree_fields, speed_line

NODES, ROWS, RESAMPLES, MEMORY = 100, 2000, 200, 0.7


def csv(bench, nodes=200, rows=26500):
    path = inputs.save_table(bench, "large.csv", inputs.observations(bench, rows, nodes))
    ours, summary = time_fresh(bench, [], [f"load {path}", "summary"])
    theirs, network = time_peer(lambda: peer_data.network_of_csv(path))
    agree_fields(summary["partial"], network)
    megabytes = path.stat().st_size / 1e6
    speed_line(f"A {megabytes:.0f} MB CSV to its partial network", nodes, ours, theirs, 2, 4)


def time_setting(bench, path, *lines):
    """The seconds from the setting to its summary, and the `pairs` report as columns."""
    setup = [f"seed {bench.seed()}", f"load {path}", f"resamples {RESAMPLES}"]
    seconds, pairs = time_fresh(bench, setup, [*lines, "summary"], then="pairs")
    pairs.sort(key=lambda pair: sorted(int(str(pair[end]).lstrip("v")) for end in "ab"))
    return seconds, {name: np.array([pair[name] for pair in pairs]) for name in pairs[0]}


def time_on_table(bench, memory, *lines, rows=ROWS):
    data = inputs.observations(bench, rows, NODES, memory)
    return data, *time_setting(bench, inputs.save_table(bench, "table.npy", data), *lines)


def agree_values(pairs, bivariate, partial, tolerance=1e-9):
    agree("a bivariate value", pairs["bivariate"], bivariate, tolerance)
    agree("a partial value", pairs["partial"], partial, tolerance)


def agree_links(pairs, theirs):
    """The sides draw different resamples, so pairs near the critical value may differ."""
    ours = np.flatnonzero(np.isin(pairs["class"], ["found", "missed"]))
    shared = len(np.intersect1d(ours, theirs)) / len(np.union1d(ours, theirs))
    agree("the share of common links", shared, 1, 0.15)


def bootstrap(bench):
    data, ours, pairs = time_on_table(bench, 0, "test bootstrap")
    theirs, (links, _) = time_peer(lambda: peer_data.bootstrap(bench.random, data, RESAMPLES))
    agree_links(pairs, links)
    speed_line("Bootstrap", NODES, ours, theirs, 2, 5)


def surrogates(bench):
    data, ours, pairs = time_on_table(bench, MEMORY, "test surrogate")
    theirs, links = time_peer(lambda: peer_data.surrogates(bench.random, data, RESAMPLES))
    agree_links(pairs, links)
    speed_line("Surrogates", NODES, ours, theirs, 2, 5)


def coherence(bench):
    data, ours, pairs = time_on_table(bench, MEMORY, "measure coherence", rows=10 * ROWS)
    theirs, values = time_peer(lambda: peer_data.coherence(data, 256))
    agree_values(pairs, *values)
    speed_line("Coherence", NODES, ours, theirs, 2, 5)


def phase(bench):
    data, ours, pairs = time_on_table(bench, MEMORY, "measure phase")
    theirs, (*values, links) = time_peer(lambda: peer_data.phase(bench.random, data, RESAMPLES))
    agree_values(pairs, *values)
    agree_links(pairs, links)
    speed_line("Phase, with its surrogates", NODES, ours, theirs, 2, 5)


def recurrence(bench):
    data, ours, pairs = time_on_table(bench, MEMORY, "measure recurrence")
    theirs, values = time_peer(lambda: peer_data.recurrence(data), repeats=1)
    agree_values(pairs, *values)
    speed_line("Recurrence", NODES, ours, theirs, 2, 5)


def glasso(bench, rows=500):
    path = inputs.save_table(bench, "table.csv", inputs.observations(bench, rows, NODES))
    ours, pairs = time_setting(bench, path, "estimator glasso")
    printed = subprocess.check_output(["Rscript", Path(__file__).with_name("glasso.R"), path])
    theirs, *matrix = map(float, printed.split())
    agree("a partial value", pairs["partial"], peer_data.upper(np.reshape(matrix, (NODES, -1))), 1e-3)
    speed_line("EBIC graphical lasso, against qgraph", NODES, ours, theirs, 2, 5)
