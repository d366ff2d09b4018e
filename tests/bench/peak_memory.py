"""Peak resident memory against its budget: some N x N matrices, 64 MB and twice the observations."""
import inputs
from driver import Linklens
from table import line

COLUMNS = "Scene", "Nodes", "Peak", "Budget", "Within"
SPARSE_MATRICES, DENSE_MATRICES, BASE_BYTES = 2.5, 6, 64e6
USE = ("weight 1 2 0.01", "summary", "undo", "best", "summary", "orders 1 3", "paths 1 3", "links",
       "nulls 4", "summary")


def check(bench, name, setup, use, matrices, rows=0):
    with Linklens(bench, *setup) as linklens:
        linklens.run(*use)
        nodes, peak = linklens.summary["nodes"], linklens.peak_bytes()
    budget = matrices * 8 * nodes ** 2 + BASE_BYTES + 2 * 8 * rows * nodes
    line(name, f"{nodes:,}", f"{peak / 1e6:.0f} MB", f"{budget / 1e6:.0f} MB",
         "yes" if peak <= budget else "**no**")


def memory(bench):
    large, medium = (f"load {inputs.topologies(nodes)['random']}" for nodes in (4000, 2000))
    check(bench, "Sparse model", [large], USE, SPARSE_MATRICES)
    check(bench, "Sparse model, swept", [large], ["sweep"], SPARSE_MATRICES)
    check(bench, "Sparse model at order 3", [medium, "order 3"], USE, DENSE_MATRICES)
    check(bench, "Sparse model, sampled", [medium, "samples 5000"], USE, DENSE_MATRICES, 5000)
    check(bench, "Complete model", ["load complete:n=2000,weights=uniform"],
          ["weight 1 2 0.01", "summary", "orders 1 3"], DENSE_MATRICES)
    for name, rows, columns in ("Wide table", 5000, 2000), ("Long table", 100000, 200):
        path = inputs.save_table(bench, "table.npy", inputs.observations(bench, rows, columns))
        check(bench, name, [f"load {path}"], USE, DENSE_MATRICES, rows)
