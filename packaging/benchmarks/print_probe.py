"""Books, through the command. The same limit at ten times the pages shows that the time is linear."""

import re
import subprocess
import sys
import time

from benchmarks import campaigns

GMS, PLAYERS, PACK = (
    "The GM's book, whole process, a page",
    "The players' book, a page",
    "Tonight's pack, whole process",
)
TARGETS = {GMS: (1 / 6, 1 / 6), PLAYERS: (1 / 6, 1 / 6), PACK: (4, None)}


def _print(path, *arguments):
    command = [
        sys.executable,
        "-m",
        "pantheon_desktop",
        "pdf",
        path,
        *arguments,
        "-o",
        path.with_suffix(".pdf"),
    ]
    began = time.perf_counter()
    said = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    seconds = time.perf_counter() - began
    path.with_suffix(".pdf").unlink()
    return seconds, int(re.search(r"Wrote ([0-9,]+)", said)[1].replace(",", ""))


def measure(path, seed):
    books = {GMS: _print(path, "--layout", "book", "--gm"), PLAYERS: _print(path, "--layout", "book")}
    packs = [_print(path, campaigns.HERO, "Six brutes", "--layout", "pack", "--gm")[0] for _ in range(3)]
    return {name: [seconds / pages] for name, (seconds, pages) in books.items()} | {PACK: packs}
