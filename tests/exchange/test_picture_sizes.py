"""A picture's width, from a vault to print, the wiki and a vault again."""

import pypdfium2

from pantheon_desktop.campaign import records
from tests.exchange.sources import bring_files, png, send
from tests.helpers import change, printed


def test_a_width_holds_everywhere(campaign):
    bring_files(campaign, {"Mill.md": "![[mill.png|200x90]]\n\n![A mill|80](mill.png)", "mill.png": png()})
    mill = change(campaign, records.find(campaign, "Mill"), shared=True)
    with pypdfium2.PdfDocument(printed(campaign, mill).pdf) as pdf:
        boxes = [one.get_bounds() for one in pdf[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]
    assert [round(right - left) for left, _, right, _ in boxes] == [150, 60]
    pages = "".join(page.read_text("utf-8") for page in send(campaign, "html", "wiki").rglob("*.html"))
    assert "max-width: 200px" in pages and "max-width: 80px" in pages and ">200<" not in pages
    note = next(send(campaign, "markdown").rglob("Mill.md")).read_text("utf-8")
    assert ".png|200]]" in note and ".png|80]]" in note
