"""Markdown tables, printed a line at a time, and the check that both sides agree."""
import numpy as np


class Disagreement(Exception):
    """The two sides computed different things, so their times cannot be compared."""


def agree(what, ours, theirs, tolerance=1e-9):
    gap = np.max(np.abs(np.asarray(ours, float) - np.asarray(theirs, float)))
    if not gap <= tolerance:
        raise Disagreement(f"{what} differs from the peer's by {gap:.3g}, past {tolerance:.3g}")


def agree_fields(ours, theirs):
    for name, value in theirs.items():
        agree(name, ours[name], value)


def duration(seconds):
    for unit, size in ("s", 1), ("ms", 1e-3):
        if seconds >= size:
            return f"{seconds / size:.{3 if seconds < 999 * size else 4}g} {unit}"
    return f"{seconds * 1e6:.0f} µs"


def line(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells):
    print()
    line(*cells)
    print("|---" * len(cells) + "|")


SPEED_COLUMNS = "Work", "Nodes", "linklens", "Peer", "Ratio", "At least", "Aim", "Meets"


def speed_line(work, nodes, ours, theirs, floor, aim):
    ratio = theirs / ours
    meets = "aim" if ratio >= aim else "floor" if ratio >= floor else "**neither**"
    line(work, f"{nodes:,}", duration(ours), duration(theirs), f"{ratio:,.{int(ratio < 20)}f}x",
         f"{floor}x", f"{aim}x", meets)
