"""The networks and observations that both sides are given."""
import math

import numpy as np
from scipy import linalg, signal

import peer


def link_count(nodes):
    return math.ceil(nodes * math.log(nodes))


def topologies(nodes):
    """Generators by name. All but the grid have about N ln N links; it is thresholded to as many."""
    reach = round(math.log(nodes))
    rows = max(size for size in range(1, math.isqrt(nodes) + 1) if nodes % size == 0)
    signed = "weights=uniform,negative=0.3"
    return {
        "random": f"er:n={nodes},weights=incidence",
        "small world": f"ws:n={nodes},k={reach},p=0.1,{signed}",
        "hubs": f"ba:n={nodes},m={reach},{signed}",
        "ring": f"ring:n={nodes},k={reach},{signed}",
        "grid": f"grid:rows={rows},cols={nodes // rows},{signed}",
    }


def true_weights(bench, linklens):
    """The weight matrix of the network that linklens holds, by way of its own export."""
    path, nodes = bench.folder / "truth.npy", linklens.summary["nodes"]
    linklens.run(f"export partial-matrix {path}", "summary")
    weights = np.load(path)
    weights[np.diag_indices(nodes)] = 0
    return np.where(np.abs(weights) < peer.TIE, 0, weights)


def observations(bench, rows, columns, memory=0):
    """Gaussian rows from a sparse signed network, through an AR(1) filter."""
    weights = np.zeros((columns, columns))
    for _ in range(2):
        order = bench.random.permutation(columns)
        weights[order, np.roll(order, 1)] = bench.random.choice([-0.2, 0.2], columns)
    precision = np.eye(columns) - np.clip(weights + weights.T, -0.2, 0.2)
    noise = bench.random.standard_normal((columns, rows))
    data = linalg.solve_triangular(linalg.cholesky(precision), noise)
    return signal.lfilter([1], [1, -memory], data).T


def save_table(bench, name, data):
    path = bench.folder / name
    if path.suffix == ".npy":
        np.save(path, data)
    else:
        names = ",".join(f"v{column + 1}" for column in range(data.shape[1]))
        np.savetxt(path, data, "%.6f", ",", header=names, comments="")
    return path
