"""Headings in a document whose writer made them large by hand, and used no heading style at all."""

from collections import Counter
from xml.etree.ElementTree import Element

_LONGEST = 80  # characters
_LARGER = 4  # half points above the text's


def _sizes(paragraph: Element, w: str) -> Counter[int]:
    """Count the paragraph's characters by their size, which is 0 where its style gives it."""
    sizes = Counter[int]()
    for run in paragraph.iter(f"{w}r"):
        if length := len("".join(text.text or "" for text in run.findall(f"{w}t")).strip()):
            size = run.find(f"{w}rPr/{w}sz")
            written = "" if size is None else size.get(f"{w}val", "")
            sizes[int(written) if written.isdecimal() else 0] += length
    return sizes


def large_paragraphs(paragraphs: list[Element], w: str, default_size: int) -> dict[Element, int]:
    """Return the heading level of each short paragraph that is all in larger type than the text."""
    sizes = {paragraph: _sizes(paragraph, w) for paragraph in paragraphs}
    total = Counter[int]()
    for counts in sizes.values():
        total.update(counts)
    usual = max(total, key=total.__getitem__, default=0) or default_size
    large = {
        paragraph: min(counts)
        for paragraph, counts in sizes.items()
        if 0 < counts.total() <= _LONGEST and min(counts) >= usual + _LARGER
    }
    ranks = {size: rank for rank, size in enumerate(sorted(set(large.values()), reverse=True), 1)}
    return {paragraph: min(ranks[size], 6) for paragraph, size in large.items()}
