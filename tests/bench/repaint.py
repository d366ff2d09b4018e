"""From a key to the finished repaint, in a real pseudo-terminal."""
import fcntl
import os
import pty
import re
import select
import statistics
import struct
import subprocess
import termios
import time
from contextlib import contextmanager

import inputs
import rows_live
from driver import Refused
from table import duration, line

COLUMNS = "Pane", "Step", "Repaint", "Budget", "Within", "Background work done"
PANES = ("Links", "Histogram", "Taylor orders", "Small world", "Network", "Matrix", "Sweep",
         "Ensemble", "Data")
NODES, WIDTH, HEIGHT, PRESSES = 1000, 160, 48, 6
FRAME_GAP, QUIET, LONGEST = 0.0003, 0.3, 1.5
ESCAPE = re.compile(rb"\x1b(\[[0-?]*[ -/]*[@-~]|[()].|.)")


@contextmanager
def explorer(bench, source):
    terminal, side = pty.openpty()
    fcntl.ioctl(side, termios.TIOCSWINSZ, struct.pack("4H", HEIGHT, WIDTH, 0, 0))
    home = str(bench.folder)  # for the recovery workspace
    environment = dict(os.environ, TERM="xterm-256color", LC_ALL="C.UTF-8", HOME=home,
                       XDG_STATE_HOME=home)
    process = subprocess.Popen([bench.binary, source, "--seed", str(bench.seed())], env=environment,
                               stdin=side, stdout=side, stderr=side, start_new_session=True)
    os.close(side)
    try:
        yield terminal
    finally:
        process.kill()
        process.wait()
        os.close(terminal)


def press(terminal, key, quiet=QUIET, longest=LONGEST):
    """The bursts of output until the screen is quiet, each as its end in seconds and its bytes."""
    frames, start = [], time.perf_counter()
    os.write(terminal, key.encode())
    while time.perf_counter() < start + longest and select.select([terminal], [], [], quiet)[0]:
        data, now = os.read(terminal, 1 << 16), time.perf_counter() - start
        if frames and now - frames[-1][0] < FRAME_GAP:
            data = frames.pop()[1] + data
        frames.append((now, data))
    return frames


def time_key(terminal, key):
    """When the first frame with new digits ended, and when the last frame did."""
    frames = press(terminal, key)
    with_figures = [end for end, data in frames if re.search(rb"\d", ESCAPE.sub(b"", data))]
    if not with_figures:
        raise Refused(f"the key {key} changed no figure on the screen")
    return with_figures[0], frames[-1][0]


def keys(bench):
    source = inputs.topologies(NODES)["random"]
    steps = [(kind.name, pair, rows_live.compare(bench, kind, source, NODES)[1] / 10)
             for kind, pair in ((rows_live.Edits, "+-"), (rows_live.Thresholds, "]["))]
    with explorer(bench, source) as terminal:
        press(terminal, "", quiet=1, longest=10)
        for number, pane in enumerate(PANES, 1):
            press(terminal, str(number), quiet=0.5, longest=10)
            for name, pair, budget in steps:
                times = [time_key(terminal, key) for key in pair * (PRESSES // 2)]
                repaint, settled = map(statistics.median, zip(*times))
                line(f"{number} {pane}", name, duration(repaint), duration(budget),
                     "yes" if repaint <= budget else "**no**",
                     duration(settled) if settled < LONGEST - QUIET else f"over {LONGEST:g} s")
