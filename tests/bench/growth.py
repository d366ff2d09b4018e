"""Every other command on a small input and on one ten times larger.

Each command comes with the power of the size that its job needs. It is marked where its time
grows by over three times more than that, unless it is still too quick to notice.
"""
import contextlib
import shlex

import inputs
from driver import Linklens, Refused
from table import duration, heading, line

FACTOR, SLACK, NOTICEABLE = 10, 3, 0.02
PANES = "histogram", "orders", "network", "matrix", "data"
GRAPH_FORMATS, MATRIX_FORMATS = ("graphml", "gml", "net", "edges"), ("csv", "npy")

# Lines joined by "; " are timed together. {f} is a folder; {a} to {c} are nodes.
NODE_COMMANDS = {
    "load {source}": 3, "seed 2": 3, "strength 0.5": 3, "order 3": 3, "hide {c}": 3,
    "weight {a} {b} 0.01; summary; undo; summary; redo": 2,
    "threshold 0.1": 3, "top 50": 2, "density 0.2": 3, "rank positive": 2, "best": 2,
    "nulls 10": 3, "null rewire; nulls 2": 3,
    "links": 2, "pairs": 2, "format csv; pairs": 2, "format text; links": 2,
    "format text; summary": 2, "orders {a} {b}": 2, "paths {a} {b}": 2, "given {a} {b} {c}": 2,
    "sweep": 3, "runs 2; ensemble": 3,
    **{f"export bivariate {{f}}/graph.{kind}": 2 for kind in GRAPH_FORMATS},
    **{f"reference {{f}}/graph.{kind}": 2 for kind in GRAPH_FORMATS},
    "load {f}/graph.edges": 3,
    **{f"export correlation-matrix {{f}}/matrix.{kind}": 2 for kind in MATRIX_FORMATS},
    **{f"load {{f}}/matrix.{kind}": 3 for kind in MATRIX_FORMATS},
    "save {f}/scene.lens": 2, "load {f}/scene.lens": 3,
    **{f"export {pane} {{f}}/pane.svg": 2 for pane in PANES},
    "export sweep {f}/pane.svg": 3, "runs 2; export ensemble {f}/pane.svg": 3,
}
ROW_COMMANDS = {
    "load {source}": 1, "drop 2-4": 1, "missing pairwise": 1, "prepare diff detrend ranks": 1,
    "rows independent": 1, "alpha 0.01": 1, "correction holm": 1, "shrink 0.1": 1,
    "estimator glasso": 1, "test surrogate": 1, "test bootstrap": 1, "measure coherence": 1,
    "measure phase": 1, "measure recurrence": 2, "null pipeline; nulls 20": 1,
    "save {f}/scene.lens": 1, "load {f}/scene.lens": 1, "export data {f}/pane.svg": 1,
    **{f"load ring:n=10,w=0.1; dynamics {dynamics}; samples {{size}}; simulate": 1
       for dynamics in ("gaussian", "ar", "roessler")},
}
READS_ONLY = {"links", "pairs", "format", "orders", "paths", "given", "sweep", "export", "save"}


class Scene:
    """An input that is loaded afresh whenever a command has changed it."""

    def __init__(self, bench, name, source, *setup, size=None):
        self.bench, self.setup = bench, [f"load {source}", *setup]
        self.running, self.linklens = contextlib.ExitStack(), None
        folder = bench.folder / f"{name}-{size}".replace(" ", "-")
        folder.mkdir()
        self.words = {"source": source, "size": size, "f": folder}

    def start(self):
        self.linklens = self.running.enter_context(Linklens(self.bench, *self.setup))
        if "a" not in self.words:
            links = self.linklens.ask("top 20", "links")
            self.linklens.run("undo", "summary")
            names = dict.fromkeys(str(link[end]) for link in links for end in "ab")
            self.words.update(zip("abc", map(shlex.quote, names)))

    def close(self):
        self.running.close()
        self.linklens = None

    def time(self, command):
        """The seconds until a summary follows the command, or why it was refused."""
        try:
            if not self.linklens:
                self.start()
            lines = command.format(**self.words).split("; ")
            seconds, _ = self.linklens.run(*lines, "format json", "summary")
        except Refused as refusal:
            self.close()
            return refusal
        if command.split()[0] not in READS_ONLY:
            self.close()
        return seconds


def describe(times, power, refusals):
    for time in times:
        if isinstance(time, Refused):
            return f"note {refusals.setdefault(str(time), len(refusals) + 1)}"
    text = " → ".join(map(duration, times))
    too_steep = times[-1] > max(NOTICEABLE, SLACK * FACTOR ** power * times[0])
    return f"**{text}**" if too_steep else text


def print_table(commands, size_name, families):
    """A family is a list of scenes, smallest first."""
    refusals = {}
    heading("Command", "Job", *families)
    for command, power in commands.items():
        cells = [describe([scene.time(command) for scene in scenes], power, refusals)
                 for scenes in families.values()]
        shown = command.format(source="SOURCE", size=size_name, f=".", a="A", b="B", c="C")
        line(f"`{shown}`", size_name + " ²³"[power - 1].strip(), *cells)
    for scenes in families.values():
        for scene in scenes:
            scene.close()
    print("", *(f"{number}. {text}" for text, number in refusals.items()), sep="\n")


def table_scene(bench, name, size, rows, columns, kind):
    data = inputs.observations(bench, rows, columns, memory=0.5)
    return Scene(bench, name, inputs.save_table(bench, f"table-{size}.{kind}", data), size=size)


def growth(bench):
    nodes = 120, 120 * FACTOR
    print(f"\nFrom N = {nodes[0]} to {nodes[1]:,} nodes:")
    print_table(NODE_COMMANDS, "N", {
        "Ring": [Scene(bench, "ring", f"ring:n={n},w=0.3", size=n) for n in nodes],
        "Grid": [Scene(bench, "grid", f"grid:rows={rows},cols={n // rows}", size=n)
                 for n, rows in zip(nodes, (10, 30))],
        "Data": [table_scene(bench, "wide", n, 3 * n, n, "npy") for n in nodes],
        "30% kept": [Scene(bench, "dense", inputs.topologies(n)["random"], "density 0.3", size=n)
                     for n in nodes],
    })
    rows = 3000, 3000 * FACTOR
    print(f"\nFrom T = {rows[0]:,} to {rows[1]:,} rows of 30 columns:")
    print_table(ROW_COMMANDS, "T", {"CSV": [table_scene(bench, "long", t, t, 30, "csv") for t in rows]})


def files(bench):
    """The same commands on the files named on the command line."""
    if bench.files:
        print_table(NODE_COMMANDS, "N", {
            path.name: [Scene(bench, "file", shlex.quote(str(path)), size=number)]
            for number, path in enumerate(bench.files)})
