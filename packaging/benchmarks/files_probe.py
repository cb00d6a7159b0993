"""Attaching a book of 50 MB, and reading it in the real window."""

import io
import time
from itertools import pairwise
from random import Random

from reportlab.pdfgen.canvas import Canvas

from benchmarks.window_probe import Probe, application
from pantheon_desktop.campaign import attached_files

PAGES, BOOK = 300, "A bestiary.pdf"
ATTACH, TURN = "Attach 50 MB: longest wait for the window", "Go to a page of a PDF"
TARGETS = {ATTACH: (1, 1), TURN: (1 / 2, 1 / 2)}


def write_book(path, random):
    canvas = Canvas(made := io.BytesIO())
    for page in range(PAGES):
        for line in range(50):
            canvas.drawString(
                60, 790 - 15 * line, f"On page {page}, the heron wades in the reeds at dusk. " * 2
            )
        canvas.showPage()
    canvas.save()
    # The padding goes between the last object and the note of where the index is, so no offset moves.
    body, mark, end = made.getvalue().rpartition(b"startxref")
    path.write_bytes(body + b"%" + random.randbytes(25 * 2**20).hex().encode() + b"\n" + mark + end)


def turn(view, page):
    view.go_to(page)
    view.document.render(page, view.width())


def measure(path, seed):
    application()
    probe = Probe(path, seed)
    write_book(book := path.with_name(BOOK), Random(seed))
    moments = [time.perf_counter()]
    moments += (time.perf_counter() for _ in attached_files.attach_in_steps(probe.campaign, None, [book]))
    probe.times[ATTACH].append(max(later - earlier for earlier, later in pairwise(moments)))
    book.unlink()
    probe.open(BOOK)
    for page in probe.random.sample(range(PAGES), 20):
        probe.time(TURN, turn, probe.window.tabs.page.viewer.reader.view, page)
    probe.window.close()
    return probe.times
