"""Booklet order: two pages to each side of a sheet, so that the folded stack reads from front to back."""

import io

import pypdfium2

THICKEST, GATHERING = 64, 32  # pages: more than the first will not fold, and are folded in lots of the second


def booklet_order(count: int) -> list[tuple[int, int]]:
    """Return the left and right page of each side, counted from 0. One past the last page is blank."""
    padded, sides = count + -count % 4, []
    size = GATHERING if padded > THICKEST else padded
    for first in range(0, padded, size):
        last = min(first + size, padded) - 1
        for at in range((last - first + 1) // 2):
            sides.append((first + at, last - at) if at % 2 else (last - at, first + at))
    return sides


def how_to_fold(count: int) -> str:
    stack = f"each {GATHERING // 4} sheets together" if count > THICKEST else "the stack in half"
    return f"Print on both sides, flipping on the short edge, and fold {stack}."


def fold(pdf: bytes, paper: tuple[float, float]) -> tuple[bytes, int]:
    """Return the PDF in booklet order on this paper, and its number of sides."""
    output, (height, width) = io.BytesIO(), paper
    with pypdfium2.PdfDocument(pdf) as source, pypdfium2.PdfDocument.new() as ordered:
        count, size = len(source), source.get_page_size(0)
        for _ in range(-count % 4):
            source.new_page(*size).close()
        sides = booklet_order(count)
        ordered.import_pages(source, [page for side in sides for page in side])
        with pypdfium2.PdfDocument(
            pypdfium2.raw.FPDF_ImportNPagesToOne(ordered, width, height, 2, 1)
        ) as folded:
            folded.save(output)
    return output.getvalue(), len(sides)
