"""The command line, each call a whole process. The targets are our own: that of one sheet, for a quick command."""

import shutil
from random import Random

from benchmarks.campaigns import HERO, Writer
from benchmarks.processes import whole_process

QUICK = ("pantheon show", "pantheon edit", "pantheon search", "pantheon date")
WHOLE = {"json": "Export as JSON", "markdown": "Export as a vault"}
TARGETS = dict.fromkeys(QUICK, (2.5, 2.5)) | dict.fromkeys(WHOLE.values(), (30, 300))


def measure(path, seed):
    words, times = Writer(Random(seed)).words, {name: [] for name in TARGETS}
    for at in range(7):
        for name, arguments in zip(
            QUICK,
            ([HERO], [HERO, "--set", f"luck={at}"], [words[at * 99], "--limit", 20], ["--advance", 1]),
            strict=True,
        ):
            times[name].append(whole_process(name.split()[1], path, *arguments))
    for kind, name in WHOLE.items():
        (folder := path.with_name("exported")).mkdir()
        times[name].append(whole_process("export", path, folder / "out", "--format", kind))
        shutil.rmtree(folder)
    return times
