"""The benchmark. Every time is a ratio to B, a bare Qt window timed in the same run."""

import argparse
import json
import os
import platform
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import traceback
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from benchmarks import campaigns, scaling
from benchmarks.processes import HERE, start, whole_process

# These matter most, should time run out.
FIRST = ["window", "time", "safety", "exchange", "print", "wiki", "world", "writing", "memory", "stat_blocks"]
FIRST += ["space", "lists", "fights", "formulas", "contest", "adventure"]
PROBES = FIRST + sorted(
    {path.stem.removesuffix("_probe") for path in HERE.glob("*_probe.py")} - {"start", *FIRST}
)
# The probes that another campaign could tell more about. The rest bring their own material.
BESIDE = {
    "usual": PROBES,
    "large": sorted(set(PROBES) - {"memory"}),
    "thellade": ["window", "print", "wiki", "upkeep"],
}
PATIENCE = 180  # seconds, after which a probe is taken to hang
FRAME = 1 / 7
START, MEMORY = "Start to a usable window", "Memory then, to a bare window's"
ONE_SHEET, SHEETS = "One sheet to PDF, whole process", "200 sheets to PDF, whole process"
# For the usual campaign and the large one, in B.
TARGETS = {START: (2.3, 2.3), MEMORY: (1.6, 1.6), ONE_SHEET: (1.5, 1.5), SHEETS: (5, 5)}
GROWTH = 1.5  # from the usual campaign to the large one, where a row has no target for that


class Run:
    """The figures so far, by size. Each is also written to stderr as it comes."""

    def __init__(self, seed, minutes):
        self.seed, self.deadline = seed, time.monotonic() + 60 * minutes
        self.figures, self.b, self.not_timed = {}, {}, []

    @property
    def seconds_left(self):
        return self.deadline - time.monotonic()

    @contextmanager
    def part(self, size, name):
        """Collect one part's figures. If it fails, the others go on."""
        began, own = time.monotonic(), {}
        try:
            yield own
        except Exception as error:
            traceback.print_exception(error, limit=0)
            self.not_timed.append(f"{name} beside {size} (failed)")
        self.figures.setdefault(size, {}).update(own)
        lines = "".join(f"\n  {figure:8.3f}  {row}" for row, figure in own.items())
        print(f"{name} beside {size}: {time.monotonic() - began:.0f} s{lines}", file=sys.stderr, flush=True)

    def time_start(self, size, path, runs):
        bare, starts = zip(*((start(), start(path)) for _ in range(runs)), strict=True)
        self.b[size], memory = map(median, zip(*bare, strict=True))
        seconds, held = map(median, zip(*starts, strict=True))
        return {START: seconds / self.b[size], MEMORY: held / memory}

    def time_sheets(self, size, path, runs):
        with campaigns.Campaign.open(path, write=False) as campaign:
            many = [entry.id for entry in campaign.read.summaries(["character"], 200)]
        pdf = path.with_suffix(".pdf")
        return {
            row: median(whole_process("pdf", path, *names, "-o", pdf) for _ in range(count)) / self.b[size]
            for row, names, count in ((ONE_SHEET, [campaigns.HERO], runs), (SHEETS, many, min(runs, 3)))
        }

    def time_probe(self, size, path, probe):
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            scratch = shutil.copy(path, Path(folder, "scratch.pantheon"))
            os.sync()  # Otherwise the first saves would wait for the copy to reach the disk.
            samples, targets = _run_probe(probe, scratch, self.seed, min(PATIENCE, self.seconds_left))
        TARGETS.update(targets)
        return {
            row: (quantiles(own, n=20)[-1] if len(own) >= 20 else median(own))
            / (1 if row.endswith((", MB", ", KB")) else self.b[size])
            for row, own in samples.items()
        }

    def measure(self, paths, runs, probes):
        for size, path in paths.items():
            for name, work in (("start", self.time_start), ("sheets", self.time_sheets)):
                with self.part(size, name) as figures:
                    figures |= work(size, path, runs)
        for probe in probes:
            for size, path in paths.items():
                if probe not in BESIDE[size]:
                    continue
                if self.seconds_left <= 0:
                    self.not_timed.append(f"{probe} beside {size} (out of time)")
                    continue
                with self.part(size, probe) as figures:
                    figures |= self.time_probe(size, path, probe)

    def _row(self, name):
        target, large_target = TARGETS.get(name, (FRAME, None))
        usual = self.figures.get("usual", {}).get(name, target)
        cells = []
        for size, own in self.figures.items():
            limit = (large_target or usual * GROWTH) if size == "large" else target
            cells.append(_cell(own[name], limit) if name in own else "")
        aim = _number(target)
        if large_target != target:
            aim += f"; large {_number(large_target)}" if large_target else f"; large {GROWTH} × usual"
        return f"| {name} | {aim} | {' | '.join(cells)} |"

    def report(self):
        print(f"\n| Work | Target | {' | '.join(size.title() for size in self.figures)} |")
        print(f"|---|---|{'---|' * len(self.figures)}")
        for name in {name: None for own in self.figures.values() for name in own}:
            print(self._row(name))
        print("\nB: " + ", ".join(f"{b * 1000:.0f} ms beside {size}" for size, b in self.b.items()))
        machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
        print(f"{machine}, Python {platform.python_version()}", flush=True)


def _number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _cell(figure, limit):
    shown = f"{figure:,.{3 if figure < 0.1 else 2 if figure < 100 else 0}f}"
    return f"{shown} **missed**" if figure > limit else shown


def _run_probe(probe, path, seed, timeout):
    """Run it in a process group of its own, so that one that hangs is ended with all that it started."""
    command = [sys.executable, "-m", "benchmarks.probe", probe, path, str(seed)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as process:
        try:
            said, _ = process.communicate(timeout=timeout)
        except (subprocess.TimeoutExpired, KeyboardInterrupt):
            os.killpg(process.pid, signal.SIGKILL)
            raise
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, probe)
    return json.loads(said.splitlines()[-1])


def _campaign(folder, size, seed):
    """Build the campaign, unless it was kept. It gets its name only when it is whole."""
    if not (path := folder / f"{size}-{seed}.pantheon").exists():
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as draft:
            campaigns.build(Path(draft, path.name), size, seed)
            Path(draft, path.name).rename(path)
    return path


def _options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=15)
    parser.add_argument("--usual-only", action="store_true")
    parser.add_argument("--sizes", nargs="+", choices=campaigns.SCALES, default=list(campaigns.SCALES))
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the campaigns between runs")
    parser.add_argument("--probes", nargs="*", choices=PROBES, default=PROBES, help="run only these")
    parser.add_argument("--minutes", type=float, default=60, help="stop then, and list what was not timed")
    parser.add_argument(
        "--scaling", action="store_true", help="only the file's growth and the bulk operations"
    )
    parser.add_argument("--scaling-runs", type=int, default=3, help="0 leaves that part out")
    return parser.parse_args()


def main():
    options = _options()
    run = Run(options.seed, options.minutes)
    if not options.scaling:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["XDG_CONFIG_HOME"] = os.environ["PANTHEON_DATA"] = f"{scratch}/settings"
            sizes = ["usual"] if options.usual_only else options.sizes
            paths = {size: _campaign(options.keep or Path(scratch), size, options.seed) for size in sizes}
            try:
                run.measure(paths, options.runs, options.probes)
            finally:
                run.report()
    if options.scaling or (options.scaling_runs and options.probes == PROBES and not options.usual_only):
        if run.seconds_left > 0:
            run.not_timed += scaling.report(options.seed, options.scaling_runs)
        else:
            run.not_timed.append("ten times the work (out of time)")
    if run.not_timed:
        sys.exit(f"\nNot timed: {', '.join(run.not_timed)}.")


if __name__ == "__main__":
    main()
