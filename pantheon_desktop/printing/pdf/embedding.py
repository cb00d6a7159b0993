"""Putting the glyphs that a PDF uses into it, each with the text that it stands for.

The program's own fonts go in as subsets. A machine's font may be in any format, so its clusters go in as drawings.
"""

import zlib
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import uharfbuzz as hb
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFStream, PDFZCompress

from pantheon_desktop.printing.pdf.fonts import EM, Face
from pantheon_desktop.printing.pdf.shaping import Cluster, Piece, Style, shape

DRAWN_PER_FONT = 255
M_WIDTH = 600
MIXED = "?"  # No code holds this.


class _Codes(dict[str, str]):
    """The codes of each word that the pages show in a font, or `MIXED` if it needs another font or direction."""

    def __init__(self, font: str, glyphs: dict[Face, dict[int, str]]) -> None:
        self._font, self._glyphs = font, glyphs

    def __missing__(self, text: str) -> str:
        word = shape(text, self._font, None)
        if word.codes:
            self._glyphs[word.pieces[0].face].update(word.pieces[0].meanings)
        self[text] = codes = word.codes if word.codes or not word.pieces else MIXED
        return codes


class Embedder:
    """Collects the glyphs that the pages use, and writes their fonts into the PDF at the end."""

    def __init__(self, document: Any) -> None:
        self._document = document
        self._glyphs: dict[Face, dict[int, str]] = defaultdict(dict)
        self._codes: dict[str, _Codes] = {}
        self._drawn: dict[tuple[Face, Cluster], int] = {}

    def coder(self, font: str) -> tuple[Callable[[str], str], str]:
        """Return the function that gives a word's codes in a font, or `MIXED`, and the code of a space."""
        if font not in self._codes:
            self._codes[font] = _Codes(font, self._glyphs)
        return self._codes[font].__getitem__, self._codes[font][" "]

    def show(self, text: str, style: Style, rtl: bool = False) -> tuple[str, str]:
        """Return the operators that put any text on the page, and the characters for which there is no font."""
        font, size, gap = style.font, style.size, self.coder(style.font)[1]
        words = [shape(word, font, rtl or None) for word in text.split(" ")[:: -1 if rtl else 1]]
        parts = ("".join(self._show_piece(piece, size) for piece in word.pieces) for word in words)
        return f"/{font} {size:g} Tf[{gap}]TJ ".join(parts), "".join(word.missing for word in words)

    def _show_piece(self, piece: Piece, size: float) -> str:
        if piece.codes:
            self._glyphs[piece.face].update(piece.meanings)
            return f"/{piece.face.name} {size:g} Tf[{piece.codes}]TJ "
        places = (self._drawn.setdefault((piece.face, c), len(self._drawn)) for c in piece.clusters)
        return "".join(
            f"/Drawn{at // DRAWN_PER_FONT} {size:g} Tf<{at % DRAWN_PER_FONT + 1:02x}>Tj " for at in places
        )

    def finish(self) -> None:
        fonts = self._document.idToObject["BasicFonts"].dict
        for face, glyphs in self._glyphs.items():
            fonts[face.name] = self._subset(face, dict(sorted(glyphs.items())))
        drawn = list(self._drawn)
        for start in range(0, len(drawn), DRAWN_PER_FONT):
            fonts[f"Drawn{start // DRAWN_PER_FONT}"] = self._drawings(drawn[start : start + DRAWN_PER_FONT])

    def _object(self, **entries: object) -> Any:
        return self._document.Reference(PDFDictionary(entries))

    def _stream(self, content: bytes | str, **entries: object) -> Any:
        return self._document.Reference(PDFStream(PDFDictionary(entries), content, [PDFZCompress]))

    def _meanings(self, texts: dict[int, str], digits: int) -> Any:
        pairs = [f"<{code:0{digits}x}> <{text.encode('utf-16-be').hex()}>" for code, text in texts.items()]
        batches = (pairs[start : start + 100] for start in range(0, len(pairs), 100))
        lines = [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            f"1 begincodespacerange <{'0' * digits}> <{'f' * digits}> endcodespacerange",
            *(line for batch in batches for line in (f"{len(batch)} beginbfchar", *batch, "endbfchar")),
            "endcmap CMapName currentdict /CMap defineresource pop end end",
        ]
        return self._stream("\n".join(lines))

    def _subset(self, face: Face, glyphs: dict[int, str]) -> Any:
        wanted, source = hb.SubsetInput(), face.font.face
        wanted.glyph_set.update(hb.Set(glyphs))
        wanted.flags = (
            hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.NO_LAYOUT_CLOSURE | hb.SubsetFlags.RETAIN_GIDS
        )
        for table in (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"STAT"):
            wanted.drop_table_tag_set.add(int.from_bytes(table))
        if source.has_var_data:
            wanted.pin_axis_location(source, "wght", face.weight)
        file = hb.subset(source, wanted).blob.data
        tag = "".join(chr(ord("A") + int(digit, 16)) for digit in f"{zlib.crc32(file):08x}"[:6])
        name = f"/{tag}+{face.name}"
        descriptor = self._object(
            Type="/FontDescriptor",
            FontName=name,
            Flags=4,
            FontBBox="[-300 -300 1300 1000]",
            ItalicAngle=0,
            Ascent=710,
            Descent=-290,
            CapHeight=650,
            StemV=80,
            FontFile2=self._stream(file, Length1=len(file)),
        )
        widths = " ".join(f"{glyph}[{face.font.get_glyph_h_advance(glyph)}]" for glyph in glyphs)
        inner = self._object(
            Type="/Font",
            Subtype="/CIDFontType2",
            BaseFont=name,
            CIDSystemInfo="<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>",
            CIDToGIDMap="/Identity",
            FontDescriptor=descriptor,
            W=f"[{widths}]",
        )
        return self._object(
            Type="/Font",
            Subtype="/Type0",
            BaseFont=name,
            Encoding="/Identity-H",
            DescendantFonts=b"[%b]" % inner.format(self._document),
            ToUnicode=self._meanings(glyphs, 4),
        )

    def _drawings(self, clusters: list[tuple[Face, Cluster]]) -> Any:
        # Some readers guess the size of such a font from the width of its "m", so an empty one comes first.
        procedures = {"m": self._stream(f"{M_WIDTH} 0 d0")}
        for code, (face, cluster) in enumerate(clusters, 1):
            paths = ((face.outline(glyph), x, y) for glyph, x, y in cluster.glyphs)
            steps = [f"q 1 0 0 1 {x} {y} cm {path} f Q" for path, x, y in paths if path]
            procedures[f"g{code}"] = self._stream("\n".join([f"{cluster.advance} 0 d0", *steps]))
        return self._object(
            Type="/Font",
            Subtype="/Type3",
            FontBBox=f"[0 -200 {EM} 800]",
            FontMatrix=f"[{1 / EM} 0 0 {1 / EM} 0 0]",
            CharProcs=PDFDictionary(procedures),
            Encoding=f"<< /Type /Encoding /Differences [0 /{' /'.join(procedures)}] >>",
            FirstChar=0,
            LastChar=len(clusters),
            Widths=f"[{M_WIDTH} {' '.join(str(cluster.advance) for _, cluster in clusters)}]",
            ToUnicode=self._meanings({code: c.text for code, (_, c) in enumerate(clusters, 1)}, 2),
        )
