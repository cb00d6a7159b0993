"""Books, through the command. The same limit at ten times the pages shows that the time is linear."""

import re

from benchmarks import campaigns
from benchmarks.processes import whole_process, with_peak_memory

GMS, MEMORY = "The GM's book, whole process, a page", "The most memory that it holds, MB"
PLAYERS, PACK = "The players' book, a page", "Tonight's pack, whole process"
PAGE = 1 / 15
TARGETS = {GMS: (PAGE, PAGE), MEMORY: (600, 600), PLAYERS: (PAGE, PAGE), PACK: (4, None)}


def _book(path, pdf, *arguments):
    """Seconds for a page, and MB."""
    command = ("pdf", path, "--layout", "book", *arguments, "-o", pdf)
    seconds, memory, said = with_peak_memory("pantheon_desktop", *command)
    return seconds / int(re.search(r"Wrote ([0-9,]+)", said)[1].replace(",", "")), memory


def measure(path, seed):
    pdf = path.with_suffix(".pdf")
    page, memory = _book(path, pdf, "--gm")
    figures = {GMS: [page], MEMORY: [memory]}
    if not campaigns.is_large(path):  # One book of that size shows how the time grows.
        figures[PLAYERS] = [_book(path, pdf)[0]]
    pack = ("pdf", path, campaigns.HERO, "Six brutes", "--layout", "pack", "--gm", "-o", pdf)
    return figures | {PACK: [whole_process(*pack) for _ in range(3)]}
