"""Keeping finished pages small, and writing the file. reportlab would hold a long book several times over."""

import zlib
from array import array
from collections.abc import Callable
from typing import Any, BinaryIO

from reportlab.pdfbase import pdfdoc

from pantheon_desktop.printing.pdf.links import Links

GAP = "\0"  # on both sides of the key of what a page cannot say yet
_LEVEL = 3  # as small as the usual 6, nearly, in half the time


class PageStream(pdfdoc.PDFObject):
    """A page's operators, compressed. `fill` is asked for those of each gap when the file is written."""

    __RefOnly__ = 1

    def __init__(self, operators: str, fill: Callable[[str], str]) -> None:
        self._fill = fill if GAP in operators else None
        self._data = zlib.compress(operators.encode(), 1 if self._fill else _LEVEL)

    def format(self, document: Any) -> bytes:
        data, self._data = self._data, b""
        if self._fill:
            parts = zlib.decompress(data).decode().split(GAP)
            parts[1::2] = map(self._fill, parts[1::2])
            data = zlib.compress("".join(parts).encode(), _LEVEL)
        return b"<</Filter/FlateDecode/Length %d>>\nstream\n%b\nendstream\n" % (len(data), data)


def write_file(canvas: Any, links: Links, output: BinaryIO) -> None:
    """Write the canvas's document, one object at a time."""
    document = canvas._doc
    document.info.invariant = True
    document.info.digest(document.signature)
    root, info = document.Reference(document.Catalog), document.Reference(document.info)
    document.Outlines.prepare(document, canvas)
    if document.Outlines.ready < 0:
        document.Catalog.Outlines = None
    link_count = links.number(document.objectcounter + 1)
    document.objectcounter += link_count
    annotations, offsets = links.objects(), array("q")
    output.write(b"%PDF-1.4\n%\x93\x8c\x8b\x9e\n")
    while len(offsets) < document.objectcounter:  # Formatting an object may add others.
        offsets.append(output.tell())
        if name := document.numberToId.get(len(offsets)):
            output.write(pdfdoc.PDFIndirectObject(name, document.idToObject[name]).format(document))
        else:
            output.write(b"%d 0 obj\n%b\nendobj\n" % (len(offsets), next(annotations)))
    table, size = output.tell(), len(offsets) + 1
    output.write(b"xref\n0 %d\n0000000000 65535 f \n" % size)
    output.writelines(b"%010d 00000 n \n" % offset for offset in offsets)
    output.write(pdfdoc.PDFTrailer(table, size, Root=root, Info=info, ID=document.ID()).format(document))
