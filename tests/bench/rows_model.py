"""The longer work on a model: nulls, the sweep, the ensemble and the first solve."""
import numpy as np

import inputs
import peer
from driver import Linklens, time_fresh, time_peer
from table import agree, agree_fields, speed_line

NULLS = 100
STANDARD_ERRORS = 6


def random_network(bench, nodes):
    """The lines that load one, and the peer's model of it."""
    setup = [f"seed {bench.seed()}", f"load {inputs.topologies(nodes)['random']}"]
    with Linklens(bench, *setup) as linklens:
        return setup, peer.Model(inputs.true_weights(bench, linklens))


def agree_nulls(graph, samples, count):
    """The sides draw different nulls, so their means agree within sampling error."""
    ours = graph["clustering"] / graph["gamma"], graph["path_length"] / graph["lambda"]
    error = np.sqrt(1 / len(samples) + 1 / count)
    for name, mean, theirs in zip(("null C", "null L"), ours, samples.T):
        agree(name, mean, theirs.mean(), STANDARD_ERRORS * error * theirs.std(ddof=1))


def er(bench, nodes=1000, peer_nulls=25):
    setup, model = random_network(bench, nodes)
    ours, summary = time_fresh(bench, setup, [f"nulls {NULLS}", "summary"])
    theirs, samples = time_peer(lambda: peer.uniform_nulls(nodes, len(model.links), peer_nulls), 1)
    agree_nulls(summary["bivariate"], samples, NULLS)
    speed_line(f"{NULLS} `er` nulls", nodes, ours, theirs * NULLS / peer_nulls, 50, 200)


def rewire(bench, nodes=1000, peer_nulls=20):
    setup, model = random_network(bench, nodes)
    ours, summary = time_fresh(bench, setup + ["null rewire"], [f"nulls {NULLS}", "summary"])
    theirs = 0
    for role, links in ("truth", model.links), ("bivariate", model.top(len(model.links))):
        graph = model.pairs.graph(links)
        seconds, samples = time_peer(lambda: peer.rewired_nulls(graph, peer_nulls), 1)
        agree_nulls(summary[role], samples, NULLS)
        theirs += seconds * NULLS / peer_nulls
    speed_line(f"{NULLS} `rewire` nulls of each of two graphs", nodes, ours, theirs, 30, 80)


def sweep(bench, nodes=400, peer_nulls=2):
    setup, model = random_network(bench, nodes)
    ours, steps = time_fresh(bench, setup, ["sweep 50 0.3"])
    counts = [step["links"] for step in steps]
    agree("the sweep's links", counts, np.arange(1, 51) * 0.006 * len(model.values), 1.5)
    theirs, scores = time_peer(lambda: model.sweep(counts))
    for step, score in zip(steps, scores):
        agree_fields(step, score)
    speed_line("Sweep of 50 densities", nodes, ours, theirs, 30, 100)

    ours, steps = time_fresh(bench, setup, [f"nulls {NULLS}", "sweep 50 0.3"])
    seconds, nulls = time_peer(lambda: [peer.uniform_nulls(nodes, n, peer_nulls) for n in counts], 1)
    agree("the densest nulls' C", steps[-1]["clustering"] / steps[-1]["gamma"], nulls[-1][:, 0], 3e-3)
    speed_line(f"The same with {NULLS} nulls each", nodes, ours,
               theirs + seconds * NULLS / peer_nulls, 30, 100)


def ensemble(bench, nodes=80, links=351, runs=100):
    setup = [f"seed {bench.seed()}", f"load er:n={nodes},m={links},weights=incidence"]
    ours, our_runs = time_fresh(bench, setup, [f"nulls {NULLS}", f"runs {runs}", "ensemble"])
    theirs, peer_runs = time_peer(lambda: peer.ensemble(bench.random, nodes, links, runs, NULLS))
    for name in peer_runs[0]:
        one, other = (np.array([run[name] for run in side]) for side in (our_runs, peer_runs))
        error = other.std() * np.sqrt(2 / runs + 2 / NULLS)
        agree(f"the mean {name}", one.mean(), other.mean(), STANDARD_ERRORS * error)
    speed_line("The paper's ensemble", nodes, ours, theirs, 6, 15)


def solve(bench, nodes=4000):
    """The peer stops at the correlations; linklens also draws, thresholds and measures."""
    (seed, load), model = random_network(bench, nodes)
    ours, summary = time_fresh(bench, [seed], [load, "summary"])
    theirs, _ = time_peer(lambda: peer.correlations(model.weights))
    agree("the weakest direct pair", summary["weakest_direct"], model.values[model.direct].min())
    agree("the strongest other", summary["strongest_indirect"], model.values[~model.direct].max())
    speed_line("First solve of a sparse model", nodes, ours, theirs, 1.2, 3)
