"""The wiki's typeface, cut down to the letters that its pages use, so that a phone loads little."""

import struct
import zlib

import uharfbuzz as hb

from pantheon_desktop.resource_files import font_file

_ROMAN, _ITALIC = "EBGaramond[wght]", "EBGaramond-Italic[wght]"
_FACES = (
    (_ROMAN, "normal", 400),
    (_ROMAN, "normal", 600),
    (_ITALIC, "italic", 400),
    (_ITALIC, "italic", 600),
)
_USUAL = frozenset([*range(0x20, 0x7F), *map(ord, "\u00a0·–—‘’“”…")])
_FEATURES = (b"kern", b"liga", b"lnum", b"mark", b"ccmp")


def _subset(name: str, weight: int, letters: frozenset[int]) -> bytes:
    face, wanted = hb.Face(hb.Blob(font_file(name).read_bytes())), hb.SubsetInput()
    wanted.unicode_set.update(hb.Set(letters))
    wanted.flags = hb.SubsetFlags.NO_HINTING
    wanted.layout_feature_tag_set.clear()
    wanted.layout_feature_tag_set.update(hb.Set(map(int.from_bytes, _FEATURES)))
    wanted.pin_axis_location(face, "wght", weight)
    return bytes(hb.subset(face, wanted).blob.data)


def _woff(font: bytes) -> bytes:
    """Pack a TrueType font as WOFF 1, which is the same tables, each compressed. Few servers compress a font.

    HarfBuzz cannot write WOFF, and fontTools would add a 7 MB download for this alone.
    """
    flavour, count = struct.unpack_from(">4sH", font)
    start, directory, tables = 44 + 20 * count, b"", b""
    for tag, checksum, offset, length in struct.iter_unpack(">4s3I", font[12 : 12 + 16 * count]):
        table = font[offset : offset + length]
        packed = min(table, zlib.compress(table, 9), key=len)
        directory += struct.pack(">4s4I", tag, start + len(tables), len(packed), length, checksum)
        tables += packed + bytes(-len(packed) % 4)
    header = struct.pack(">4s4sIH2xI24x", b"wOFF", flavour, start + len(tables), count, len(font))
    return header + directory + tables


def font_files(text: set[str]) -> tuple[str, dict[str, bytes]]:
    """Return the style rules and the files for pages that use these characters.

    The rarer letters have files of their own, which a browser fetches only for a page that has one.
    """
    offered = hb.Face(hb.Blob(font_file(_ROMAN).read_bytes())).unicodes
    rare = frozenset(code for code in map(ord, text) if code > 0x7F and code in offered) - _USUAL
    rules, files = "", {"assets/font-licence.txt": font_file(_ROMAN).parent.with_name("LICENSE").read_bytes()}
    for name, style, weight in _FACES:
        for part, letters in (("rare", rare), ("usual", _USUAL)):
            if letters:
                file = f"garamond-{style}-{weight}-{part}.woff"
                files[f"assets/{file}"] = _woff(_subset(name, weight, letters))
                codes = ["U+20-7E"] if part == "usual" else []
                codes += [f"U+{code:X}" for code in sorted(letters) if code > 0x7F]
                rules += (
                    f"@font-face {{ font-family: Garamond Wiki; src: url({file}); font-style: {style}; "
                    f"font-weight: {weight}; font-display: swap; unicode-range: {','.join(codes)} }}\n"
                )
    return rules, files
