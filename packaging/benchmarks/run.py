"""The benchmark. Every figure is a ratio to B, a bare Qt window timed in the same run."""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from benchmarks import campaigns, scaling

HERE = Path(__file__).parent
PROBES = sorted(
    {path.stem.removesuffix("_probe") for path in HERE.glob("*_probe.py")} - {"start"}, reverse=True
)
MADE_UP = (
    "space",
    "stat_blocks",
    "exchange",
)  # These bring their own material, so the vault would add nothing.
FRAME = 1 / 7
# For the usual campaign and the large one, in B.
TARGETS = {
    "Start to a usable window": (2.3, None),
    "Memory then, to a bare window's": (1.7, None),
    "One sheet to PDF, whole process": (2.5, 2.5),
    "200 sheets to PDF, whole process": (10, 10),
}
GROWTH = {"Start to a usable window": 1.15, "Memory then, to a bare window's": 1.25}  # otherwise 1.5


def start(*arguments):
    """Seconds until the window has painted, and its memory then."""
    began, command = time.perf_counter(), [sys.executable, HERE / "start_probe.py", *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "painted\n"
        return time.perf_counter() - began, int(
            subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])
        )


def whole_process(*arguments):
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "pantheon_desktop", *map(str, arguments)], check=True, capture_output=True
    )
    return time.perf_counter() - began


def measure(path, seed, runs, probes):
    with campaigns.Campaign.open(path, write=False) as campaign:
        many = [entry.id for entry in campaign.read.summaries(["character"], 200)]
    pdf = path.with_suffix(".pdf")
    bare, starts, one, batch = [], [], [], []
    for run in range(runs):
        bare.append(start())
        starts.append(start(path))
        one.append(whole_process("pdf", path, campaigns.HERO, "-o", pdf))
        if run < 3:
            batch.append(whole_process("pdf", path, *many, "-o", pdf))
    b, memory = (median(column) for column in zip(*bare, strict=True))
    figures = {
        "Start to a usable window": median(seconds for seconds, _ in starts) / b,
        "Memory then, to a bare window's": median(size for _, size in starts) / memory,
        "One sheet to PDF, whole process": median(one) / b,
        "200 sheets to PDF, whole process": median(batch) / b,
    }
    for probe in probes:
        figures |= {name: seconds / b for name, seconds in run_probe(probe, path, seed).items()}
    return b, figures


def run_probe(probe, path, seed):
    scratch = Path(shutil.copy(path, path.with_stem("scratch")))
    os.sync()  # Otherwise the first saves would wait for the copy to reach the disk.
    command = [sys.executable, "-m", "benchmarks.probe", probe, scratch, str(seed)]
    samples, targets = json.loads(subprocess.check_output(command).splitlines()[-1])
    scratch.unlink()
    TARGETS.update(targets)
    return {
        name: quantiles(own, n=20)[-1] if len(own) >= 20 else median(own) for name, own in samples.items()
    }


def report(results):
    usual = next(iter(results.values()))[1]
    print(
        f"\n| Work | Target | {' | '.join(size.title() for size in results)} |\n|---|---|{'---|' * len(results)}"
    )
    for name, figure in usual.items():
        target, large_target = TARGETS.get(name, (FRAME, None))
        limits = {
            "usual": target,
            "thellade": target,
            "large": large_target or figure * GROWTH.get(name, 1.5),
        }
        cells = [
            f"{own[name]:.{3 if own[name] < 0.1 else 2}f}{' **missed**' * (own[name] > limits[size])}"
            if name in own
            else ""
            for size, (_, own) in results.items()
        ]
        large = f"{large_target:.3g}" if large_target else f"{GROWTH.get(name, 1.5)} × usual"
        print(
            f"| {name} | {target:.3g}{f'; large {large}' * (large_target != target)} | {' | '.join(cells)} |"
        )
    print("\nB: " + ", ".join(f"{b * 1000:.0f} ms beside {size}" for size, (b, _) in results.items()))
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=15)
    parser.add_argument("--usual-only", action="store_true")
    parser.add_argument("--sizes", nargs="+", choices=campaigns.SCALES, default=list(campaigns.SCALES))
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the campaigns between runs")
    parser.add_argument("--probes", nargs="*", choices=PROBES, default=PROBES, help="run only these")
    parser.add_argument(
        "--scaling", action="store_true", help="only the file's growth and the bulk operations"
    )
    options = parser.parse_args()
    if options.scaling:
        scaling.report(options.seed)
        return
    results = {}
    with tempfile.TemporaryDirectory() as scratch:
        for size in ["usual"] if options.usual_only else options.sizes:
            os.environ["XDG_CONFIG_HOME"] = os.environ["PANTHEON_DATA"] = f"{scratch}/{size}"
            path = (options.keep or Path(scratch)) / f"{size}-{options.seed}.pantheon"
            if not path.exists():
                campaigns.build(path, size, options.seed)
            probes = [probe for probe in options.probes if size != "thellade" or probe not in MADE_UP]
            results[size] = measure(path, options.seed, options.runs, probes)
    report(results)
    if options.probes == PROBES and not options.usual_only:
        scaling.report(options.seed)


if __name__ == "__main__":
    main()
