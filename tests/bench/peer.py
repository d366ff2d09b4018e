"""Networks with NumPy, SciPy and igraph, written for speed as a competent user would."""
import igraph
import numpy as np
from scipy.linalg import lapack

TIE = 1e-9


def normalised_inverse(matrix):
    """Only the upper triangle is filled. Cholesky takes a third of the work of numpy.linalg.inv."""
    factor, _ = lapack.dpotrf(matrix.T, lower=True, overwrite_a=True, clean=False)
    inverse = lapack.dpotri(factor, lower=True, overwrite_c=True)[0].T
    scale = 1 / np.sqrt(inverse.diagonal())
    inverse *= scale
    inverse *= scale[:, None]
    return inverse


def correlations(weights):
    precision = -weights
    np.fill_diagonal(precision, 1)
    return normalised_inverse(precision)


def measure(graph):
    return {"clustering": graph.transitivity_avglocal_undirected(mode="zero"),
            "path_length": graph.average_path_length(unconn=True)}


def null_samples(make, count):
    """A row of C and L for each of `count` graphs."""
    return np.array([list(measure(make()).values()) for _ in range(count)])


def uniform_nulls(nodes, links, count):
    return null_samples(lambda: igraph.Graph.Erdos_Renyi(nodes, m=links), count)


def rewired_nulls(graph, count):
    def make():
        null = graph.copy()
        null.rewire(10 * null.ecount())
        return null

    return null_samples(make, count)


class Pairs:
    """The pairs of some nodes, in the order of the upper triangle."""

    def __init__(self, nodes):
        self.nodes = nodes
        self.a, self.b = np.triu_indices(nodes, 1)
        self.flat = self.a * nodes + self.b

    def of(self, matrix):
        return matrix.take(self.flat)

    def graph(self, chosen):
        return igraph.Graph(self.nodes, list(zip(self.a[chosen].tolist(), self.b[chosen].tolist())))


class Model:
    """Weights, their correlations and thresholded networks, which are arrays of pair numbers."""

    def __init__(self, weights, pairs=None):
        self.weights = weights
        self.pairs = pairs or Pairs(len(weights))
        self.direct = self.pairs.of(weights) != 0
        self.links = np.flatnonzero(self.direct)
        self.solve()

    def solve(self):
        self.values = np.abs(self.pairs.of(correlations(self.weights)))

    def set_weight(self, a, b, weight):
        self.weights[a, b] = self.weights[b, a] = weight

    def above(self, threshold):
        return np.flatnonzero(self.values >= threshold - TIE)

    def top(self, count):
        return self.above(np.partition(self.values, -count)[-count])

    def score(self, kept):
        found = np.count_nonzero(self.direct[kept])
        return {"links": len(kept), "found": found, "indirect": len(kept) - found,
                "missed": len(self.links) - found, **measure(self.pairs.graph(kept))}

    def sweep(self, counts):
        strongest = np.argpartition(-self.values, counts[-1])[:counts[-1]]
        strongest = strongest[np.argsort(-self.values[strongest])]
        return [self.score(strongest[:count]) for count in counts]


def incidence_weights(random, graph):
    nodes, ends = graph.vcount(), np.array(graph.get_edgelist())
    draws = random.random(ends.shape)
    norms = np.sqrt(np.bincount(ends.ravel(), draws.ravel() ** 2, nodes))
    weights = np.zeros((nodes, nodes))
    weights[ends[:, 0], ends[:, 1]] = (draws / norms[ends]).prod(axis=1)
    return weights + weights.T


def ensemble(random, nodes, links, runs, nulls):
    """One set of nulls serves every run, since all have the same nodes and links."""
    pairs, results = Pairs(nodes), []
    clustering, path_length = uniform_nulls(nodes, links, nulls).mean(axis=0)
    for _ in range(runs):
        graph = igraph.Graph.Erdos_Renyi(nodes, m=links)
        model = Model(incidence_weights(random, graph), pairs)
        truth, kept = measure(graph), model.score(model.top(links))
        results.append({"indirect": kept["indirect"],
                        "gamma": kept["clustering"] / clustering,
                        "lambda": kept["path_length"] / path_length,
                        "truth_gamma": truth["clustering"] / clustering,
                        "truth_lambda": truth["path_length"] / path_length})
    return results
