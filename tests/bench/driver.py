"""Drives linklens as a user would, through `linklens run -`."""
import fcntl
import json
import os
import re
import select
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

REPORTS = {"summary", "links", "pairs", "orders", "paths", "given", "sweep", "ensemble", "simulate"}
PIPE_BYTES = 1 << 20
PATIENCE = 120
REPEATS = 3
SETTLE = 0.15  # seconds; after its last call the peer's OpenBLAS keeps a core spinning


class Refused(Exception):
    """linklens stopped at an error, or did not answer in time."""


@dataclass
class Bench:
    """What every row is given."""

    binary: str
    folder: Path
    random: np.random.Generator
    files: list

    def seed(self):
        return int(self.random.integers(1, 1 << 30))


def count_json_reports(lines):
    """Takes `format json` to hold at the start."""
    count, is_json = 0, True
    for name, *words in map(str.split, lines):
        if name == "format":
            is_json = words == ["json"]
        count += is_json and name in REPORTS
    return count


class Linklens:
    """A running script that has got through `setup`, under `format json` and `nulls 0`."""

    def __init__(self, bench, *setup):
        self.errors = tempfile.TemporaryFile()
        self.process = subprocess.Popen([bench.binary, "run", "-"], bufsize=0, stderr=self.errors,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        for pipe in self.process.stdin, self.process.stdout:
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
        self.summary = self.ask("format json", "nulls 0", *setup, "summary")
        time.sleep(SETTLE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        self.errors.close()

    def read(self):
        if not select.select([self.process.stdout], [], [], PATIENCE)[0]:
            raise Refused(f"no answer in {PATIENCE} s")
        chunk = os.read(self.process.stdout.fileno(), PIPE_BYTES)
        if not chunk:
            status = self.process.wait()
            self.errors.seek(0)
            said = self.errors.read().decode().splitlines()
            raise Refused(said[-1] if said and status > 0 else f"ended with status {status}")
        return chunk

    def run(self, *lines):
        """Returns the seconds until the last JSON report was whole, and those reports unparsed."""
        script, missing = "\n".join([*lines, ""]).encode(), count_json_reports(lines)
        chunks = [b""]
        start = time.perf_counter()
        self.process.stdin.write(script)
        while missing:
            chunks.append(self.read())
            fresh = chunks[-2][-1:] + chunks[-1]
            missing -= fresh.count(b"}\n") + fresh.count(b"]\n")
            if missing > 2:
                time.sleep(0.001)  # waking for every report would take a core from linklens
        seconds = time.perf_counter() - start
        return seconds, [line for line in b"".join(chunks).splitlines() if line[-1:] in (b"}", b"]")]

    def ask(self, *lines):
        return json.loads(self.run(*lines)[1][-1])

    def peak_bytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return 1024 * int(re.search(r"VmHWM:\s*(\d+)", status)[1])


def time_fresh(bench, setup, timed, then=None):
    """The median time of `timed` over new processes, and its last report or the report `then`."""
    times = []
    for _ in range(REPEATS):
        with Linklens(bench, *setup) as linklens:
            seconds, reports = linklens.run(*timed)
            times.append(seconds)
            report = linklens.ask(then) if then else json.loads(reports[-1])
    return statistics.median(times), report


def time_peer(work, repeats=REPEATS):
    """The median time of `work()`, and its last result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return statistics.median(times), result
