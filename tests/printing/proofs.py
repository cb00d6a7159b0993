"""Looking at a PDF as a proofreader would."""

import ctypes

import pypdfium2
import pypdfium2.raw as pdfium

from pantheon_desktop.campaign import records
from tests.helpers import change, id_of

LONG_WORD = "X" * 80


def assert_tidy(pdf, margin=17):
    """No text leaves the page's margins, and no two stretches of text overlap."""
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            text, (width, height) = page.get_textpage(), page.get_size()
            boxes = sorted((text.get_rect(at) for at in range(text.count_rects())), key=lambda box: box[1])
            for at, a in enumerate(boxes):
                inside = min(a[0], a[1], width - a[2], height - a[3]) > margin
                assert inside, text.get_text_bounded(*a)
                for b in boxes[at + 1 :]:
                    if b[1] > a[3]:
                        break
                    across, down = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - b[1]
                    assert across < 2.5 or down < 1, (text.get_text_bounded(*a), text.get_text_bounded(*b))


def links_of(pdf, number):
    """The words under each link on a page, with the page that it leads to. Pages count from 1."""
    with pypdfium2.PdfDocument(pdf) as document:
        page, place, link, found = document[number - 1], ctypes.c_int(), pdfium.FPDF_LINK(), []
        while pdfium.FPDFLink_Enumerate(page, place, link):
            pdfium.FPDFLink_GetAnnotRect(link, area := pdfium.FS_RECTF())
            words = page.get_textpage().get_text_bounded(
                area.left + 1, area.bottom + 3, area.right - 1, area.top - 3
            )
            found.append(
                (
                    words.strip(),
                    pdfium.FPDFDest_GetDestPageIndex(document, pdfium.FPDFLink_GetDest(document, link)) + 1,
                )
            )
        return found


def bookmarks_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [
            (mark.get_title(), mark.level, mark.get_dest().get_index() + 1) for mark in document.get_toc()
        ]


def overgrow(boar):
    """Kallisto, after years of play."""
    god = id_of(boar, "Artemis")
    fields = {
        "promises": [
            {"deity": god, "pledge": f"vow{n}end with many more words", "state": "Kept" if n else LONG_WORD}
            for n in range(40)
        ],
        "gear": [{"name": LONG_WORD}, *({"name": f"Trophy of the year {n}"} for n in range(25))],
        "trait": "Very " * 40 + "long",
        "aim": 30,
        "legend": 60,
        "fate": 41,
    }
    body = " ".join(f"history{n}" for n in range(3000)) + " LASTWORD"
    return change(
        boar, records.find(boar, "Kallisto"), fields, name="Kallisto " + "the Unending " * 14, body=body
    )
