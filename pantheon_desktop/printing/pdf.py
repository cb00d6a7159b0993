"""A print job as a PDF."""

import io
from collections.abc import Callable

from msgspec import Struct
from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER

from pantheon_desktop.documents.binder import PrintJob
from pantheon_desktop.model.text import listed
from pantheon_desktop.printing import furniture
from pantheon_desktop.printing.fonts import STAND_IN
from pantheon_desktop.printing.pages import paginate
from pantheon_desktop.printing.pen import Pen

PAPERS = {"a4": A4, "letter": LETTER}
SIDE, TOP, BOTTOM = 36, 30, 44

rl_config.useA85 = 0  # Binary streams are smaller and quicker to write.


class Printed(Struct, frozen=True):
    pdf: bytes
    pages: int
    warnings: list[str]


def render(job: PrintJob, progress: Callable[[int, int], None] = lambda done, total: None) -> Printed:
    binder = job.binder()
    size = PAPERS[binder.paper]
    output = io.BytesIO()
    pen = Pen(output, size, binder.title)
    width, top = size[0] - 2 * SIDE, TOP + furniture.ORNAMENT_HEIGHT
    height = size[1] - top - BOTTOM
    count, warnings = 0, []
    for done, document in enumerate(binder.documents):
        progress(done, len(binder.documents))
        if binder.fresh_leaf and count % 2:
            pen.canvas.showPage()
            count += 1
        pen.canvas.bookmarkPage(f"sheet{done}")
        pen.canvas.addOutlineEntry(document.title or document.kicker, f"sheet{done}")
        pages = paginate(document, width, height)
        for number, page in enumerate(pages, 1):
            pen.begin_page()
            furniture.ornament(pen, SIDE, TOP, width, document.ornament)
            for x, y, strip in page:
                strip.draw(pen, SIDE + x, top + y)
            if document.crib and number == 1:
                furniture.crib(pen, SIDE, top + height - furniture.CRIB_HEIGHT, width, document.crib)
            left = " · ".join(filter(None, (binder.title, document.title * (number > 1))))
            furniture.footer(
                pen, SIDE, size[1] - 28, width, left, f"{binder.audience} · {number} of {len(pages)}"
            )
            pen.canvas.showPage()
        count += len(pages)
        if pen.missing:
            characters = listed(list(pen.missing), 20)
            warnings.append(
                f"{document.title}: the fonts have no {characters}, so {STAND_IN} is printed instead."
            )
            pen.missing.clear()
    pen.canvas.save()
    return Printed(output.getvalue(), count, warnings)
