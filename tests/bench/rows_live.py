"""The live steps: a weight edit or a threshold step, then classes, C and L."""
import json
import statistics
import time
from contextlib import contextmanager

import numpy as np

import inputs
import peer
from driver import REPEATS, SETTLE, Linklens, time_peer
from table import agree_fields, speed_line

# Nodes: the steps in one of linklens's rounds, the peer's steps, the floor and the aim.
SIZES = {80: (2000, 200, 5, 15), 1000: (300, 7, 50, 150), 4000: (30, 2, 50, 150)}


@contextmanager
def same_network(bench, source, nodes):
    setup = f"seed {bench.seed()}", f"load {source}", f"top {inputs.link_count(nodes)}"
    with Linklens(bench, *setup) as linklens:
        yield linklens, peer.Model(inputs.true_weights(bench, linklens))


class Edits:
    """Moves one random link after another by a key's 0.01."""

    name = "Weight edit"

    def __init__(self, bench, model, count):
        self.model, self.steps, self.made = model, [], 0
        weights = {}
        for pair in bench.random.choice(model.links, count):
            a, b = model.pairs.a[pair], model.pairs.b[pair]
            moved = model.weights[a, b] + bench.random.choice([-0.01, 0.01])
            weights[pair] = model.weights[a, b] if weights.get(pair) == moved else moved
            self.steps.append((a, b, weights[pair]))
        self.lines = [f"weight {a + 1} {b + 1} {weight:.17g}" for a, b, weight in self.steps]

    def peer_step(self, index):
        for step in self.steps[self.made:index + 1]:
            self.model.set_weight(*step)
        self.made = index + 1
        self.model.solve()
        return self.model.score(self.model.top(inputs.link_count(self.model.pairs.nodes)))


class Thresholds:
    """Walks the threshold up and down, by 1% of the links a step."""

    name = "Threshold step"

    def __init__(self, _, model, count):
        links = inputs.link_count(model.pairs.nodes)
        ranked = -np.sort(np.partition(-model.values, 2 * links)[:2 * links])
        kept = [round(links * (0.95 + abs(step % 20 - 10) / 100)) for step in range(count)]
        self.model, self.steps = model, [(ranked[at - 1] + ranked[at]) / 2 for at in kept]
        self.lines = [f"threshold {threshold:.17g}" for threshold in self.steps]

    def peer_step(self, index):
        return self.model.score(self.model.above(self.steps[index]))


def time_steps(linklens, lines):
    """The seconds a step, as the median of a few rounds, and every step's summary."""
    times, summaries, size = [], [], len(lines) // REPEATS
    for start in range(0, len(lines), size):
        script = [text for line in lines[start:start + size] for text in (line, "summary")]
        seconds, reports = linklens.run(*script)
        times.append(seconds / size)
        summaries += reports
    return statistics.median(times), summaries


def time_peer_steps(steps, summaries, count):
    """Times and checks the first steps and the very last, which would show any drift."""
    times = []
    for index in [*range(count - 1), len(summaries) - 1]:
        seconds, theirs = time_peer(lambda: steps.peer_step(index), repeats=1)
        agree_fields(json.loads(summaries[index])["bivariate"], theirs)
        times.append(seconds)
    return statistics.median_low(times)


def compare(bench, kind, source, nodes):
    our_steps, peer_steps = SIZES[nodes][:2]
    with same_network(bench, source, nodes) as (linklens, model):
        steps = kind(bench, model, REPEATS * our_steps)
        time.sleep(SETTLE)
        ours, summaries = time_steps(linklens, steps.lines)
    return ours, time_peer_steps(steps, summaries, peer_steps)


def compare_all(bench, kind):
    for nodes, (*_, floor, aim) in SIZES.items():
        for name, source in inputs.topologies(nodes).items():
            speed_line(f"{kind.name}, {name}", nodes, *compare(bench, kind, source, nodes), floor, aim)


def edit(bench):
    compare_all(bench, Edits)


def threshold(bench):
    compare_all(bench, Thresholds)
