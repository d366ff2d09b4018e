"""From observations to partial networks with NumPy, SciPy and pandas. Data has a row a sample."""
import numpy as np
import pandas as pd
from scipy import fft, signal, special
from scipy.linalg import blas
from scipy.spatial.distance import pdist

import peer

ALPHA = 0.05


def upper(matrix):
    return matrix[np.triu_indices(len(matrix), 1)]


def normalised(matrix):
    scale = 1 / np.sqrt(matrix.diagonal().real)
    return matrix * scale * scale[:, None]


def partial(matrix):
    return -upper(normalised(np.linalg.inv(matrix)))


def correlation(data):
    centred = data - data.mean(axis=0)
    return normalised(centred.T @ centred)


def hermitian(features):
    """Normalised inner products of complex rows, with half the work of a full product."""
    triangle = blas.zherk(1, features.T, trans=2)
    return normalised(triangle + np.triu(triangle, 1).conj().T)


def discoveries(p):
    """The pairs that pass Benjamini and Hochberg's correction."""
    ranked = np.sort(p)
    passed = ranked[ranked <= ALPHA * np.arange(1, len(p) + 1) / len(p)]
    return np.flatnonzero(p <= passed.max(initial=-1))


def network_of_csv(path):
    data = pd.read_csv(path).to_numpy()
    rows, columns = data.shape
    values, freedom = partial(correlation(data)), rows - columns
    t = np.abs(values) * np.sqrt(freedom / (1 - values ** 2))
    links = discoveries(2 * special.stdtr(freedom, -t))
    return {"links": len(links), **peer.measure(peer.Pairs(columns).graph(links))}


def bootstrap(random, data, resamples):
    """The significant pairs, and every pair's interval."""
    draws = np.array([partial(correlation(data[random.integers(len(data), size=len(data))]))
                      for _ in range(resamples)])
    z = np.arctanh(partial(correlation(data))) / np.arctanh(draws).std(axis=0, ddof=1)
    return discoveries(2 * special.ndtr(-np.abs(z))), np.percentile(draws, [2.5, 97.5], axis=0)


def pooled_discoveries(values, copies):
    scale = np.sqrt(np.mean(np.square(copies), axis=0))
    null = np.sort(np.abs(copies / scale), axis=None)
    beyond = len(null) - np.searchsorted(null, np.abs(values) / scale)
    return discoveries((beyond + 1) / (len(null) + 1))


def surrogates(random, data, resamples):
    """By Parseval's theorem, phase-randomised copies are correlated without transforming back."""
    amplitudes = np.abs(fft.rfft(data.T, workers=-1))[:, 1:-1]
    copies = []
    for _ in range(resamples):
        phases = random.random(amplitudes.shape, np.float32) * np.float32(2 * np.pi)
        features = np.hstack([amplitudes * np.cos(phases), amplitudes * np.sin(phases)])
        copies.append(partial(normalised(features @ features.T)))
    return pooled_discoveries(partial(correlation(data)), np.array(copies))


def coherence(data, segment):
    """Each column is transformed once, where scipy.signal.csd would do so for every pair."""
    pieces = np.lib.stride_tricks.sliding_window_view(data.T, segment, axis=1)[:, ::segment // 2]
    windowed = (pieces - pieces.mean(axis=2, keepdims=True)) * signal.get_window("hann", segment)
    matrix = hermitian(fft.rfft(windowed, workers=-1)[:, :, 1:-1].reshape(len(pieces), -1))
    return np.abs(upper(matrix)), np.abs(partial(matrix))


def phase(random, data, resamples):
    """With its usual test, by circular shifts."""
    with fft.set_workers(-1):
        analytic = signal.hilbert((data - data.mean(axis=0)).T)
    phasors = np.ascontiguousarray(analytic / np.abs(analytic))
    matrix, (columns, rows) = hermitian(phasors), phasors.shape
    shifted = np.lib.stride_tricks.sliding_window_view(np.tile(phasors, 2), rows, axis=1)
    copies = [partial(hermitian(shifted[np.arange(columns), random.integers(rows, size=columns)]))
              for _ in range(resamples)]
    values = np.abs(partial(matrix))
    return np.abs(upper(matrix)), values, pooled_discoveries(values, np.abs(copies))


def recurrence(data):
    rows = len(data)
    power = np.abs(fft.rfft(data - data.mean(axis=0), 2 * rows, axis=0, workers=-1)) ** 2
    lagged = fft.irfft(power, axis=0, workers=-1)[:rows // 8 + 1]
    first = np.flatnonzero((np.abs(lagged / lagged[0]) > 1 / np.e).any(axis=1))[-1] + 1
    radii = np.array([np.percentile(pdist(column[:, None], "cityblock"), 10, overwrite_input=True)
                      for column in data.T])
    curves = [(np.abs(data[lag:] - data[:-lag]) <= radii).mean(axis=0)
              for lag in range(first, rows // 4 + 1)]
    matrix = correlation(np.array(curves))
    return upper(matrix), partial(matrix)
