"""The players' wiki: the time to export it, and what a phone must fetch. 200 KB take a second at 1.6 Mbit/s."""

import re
import tempfile
from pathlib import Path

from benchmarks.processes import whole_process

EXPORT, FIRST_PAGE = "The players' wiki, whole process", "Its first page, with scripts and fonts, KB"
NAMES = "The names that its search needs first, KB"
TARGETS = {EXPORT: (30, 300), FIRST_PAGE: (200, 200), NAMES: (200, 2000)}


def first_page(site):
    """The front page and all that it names, but for the fonts of rare letters."""
    page = site / "index.html"
    named = re.findall(
        r'<(?:link|script|img)\b[^>]*\b(?:href|src)="(?!data:)([^"]+)"', page.read_text("utf-8")
    )
    fonts = list(site.glob("assets/*-usual.*"))
    assert len(fonts) == 4
    return {page, *(site / name for name in named), *fonts}


def measure(path, seed):
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        site = Path(folder, "wiki")
        seconds = whole_process("export", path, site, "--format", "html")
        return {
            EXPORT: [seconds],
            FIRST_PAGE: [sum(file.stat().st_size for file in first_page(site)) / 1000],
            NAMES: [(site / "assets" / "names.js").stat().st_size / 1000],
        }
