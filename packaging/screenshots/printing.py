"""The pictures in docs/printing.md."""

import pypdfium2
from PIL import Image, ImageOps
from PySide6.QtTest import QTest

from pantheon_desktop.campaign.world.samples import create_sample
from pantheon_desktop.ui.core import preferences
from tests.helpers import printed

GAP = 10


def _pages(file, *numbers, scale=0.8):
    with pypdfium2.PdfDocument(file.pdf) as document:
        large = [
            document[number % file.pages].render(scale=3 * scale).to_pil().reduce(3) for number in numbers
        ]
    return [ImageOps.expand(page, 1, "#b8b2a4") for page in large]


def _save(path, pages):
    size = sum(page.width + GAP for page in pages) - GAP, max(page.height for page in pages)
    strip, left = Image.new("RGB", size, "white"), 0
    for page in pages:
        strip.paste(page, (left, 0))
        left += page.width + GAP
    strip.quantize(128, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE).save(path, optimize=True)


def take(gm, docs):
    def pages(layout, *numbers, named=(), for_gm=True, **more):
        return _pages(
            printed(gm.campaign, *map(gm.record, named), layout=layout, for_gm=for_gm), *numbers, **more
        )

    bell = gm.sample("pantheon").campaign
    hero = bell.read.summaries(["party"])[0].title
    _save(
        docs / "print-table.png",
        pages("sheets", 0, named=[hero], for_gm=False)
        + pages("party", 0, for_gm=False)
        + pages("worksheet", 0),
    )
    _save(docs / "print-cards.png", pages("cards", 0) + pages("tents", 0))
    _save(docs / "print-screen.png", pages("screen", 1, 2))
    folder = preferences.campaigns_folder() / "print"  # so that the copy keeps its plain name
    gm.launcher.create(folder, "The Ionian Boar", lambda path: create_sample(path, "ionian-boar"))
    gm.ready()
    _save(docs / "print-book.png", pages("book", 0, 2, -1, named=["The Ionian Boar"]))
    _save(docs / "print-pack.png", pages("pack", 0, 2) + pages("primer", 1))
    gm.open("The Ionian Boar")
    gm.command("print_book")
    gm.dialog.resize(1180, 680)
    for _ in range(600):
        if gm.dialog.printed is None:
            QTest.qWait(50)
    gm.dialog.page.setValue(4)
    gm.settle()
    gm.dialog.grab().save(str(docs / "print-dialog.png"))
    with Image.open(docs / "print-dialog.png") as dialog:
        _save(docs / "print-dialog.png", [dialog.convert("RGB")])
    gm.dialog.reject()
