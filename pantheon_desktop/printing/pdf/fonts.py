"""The fonts that ship with the program, and those of the machine for scripts that they lack."""

import os
import unicodedata
from contextlib import suppress
from functools import cache
from pathlib import Path

import uharfbuzz as hb

from pantheon_desktop.resource_files import font_file

SERIF, ITALIC, BOLD, BOLD_ITALIC = "Garamond", "Garamond-Italic", "Garamond-Bold", "Garamond-BoldItalic"
SANS, SANS_BOLD = "SourceSans", "SourceSans-Bold"
EM = 1000

# The file, and the weight to draw from it.
_BUNDLED = {
    SERIF: ("EBGaramond[wght]", 400),
    ITALIC: ("EBGaramond-Italic[wght]", 400),
    BOLD: ("EBGaramond[wght]", 620),
    BOLD_ITALIC: ("EBGaramond-Italic[wght]", 620),
    SANS: ("SourceSansPro-Regular", 400),
    SANS_BOLD: ("SourceSansPro-Bold", 700),
}
FOLDERS: tuple[str, ...] = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)
# Text faces that sit well beside Garamond, the best first.
_LIKED = (
    "noto serif", "noto naskh", "times new roman", "songti", "hiragino mincho", "simsun", "yu ",
    "noto sans", "malgun", "nirmala", "segoe ui", "dejavu s",
)  # fmt: skip


class Face:
    """A font, loaded in HarfBuzz."""

    def __init__(self, name: str, face: hb.Face, weight: int = 0) -> None:
        """Only the program's own text fonts have a `weight`."""
        self.name, self.weight = name, weight
        self.font = hb.Font(face)
        self.font.scale = (EM, EM)
        self.font.set_variations({"wght": weight or 400})

    def has(self, characters: str) -> bool:
        return all(self.font.get_nominal_glyph(ord(character)) for character in characters)

    def draws(self, characters: str) -> bool:
        """Tell whether it has outlines for the characters. Fonts of colour emoji have the characters, but none."""
        return self.has(characters) and bool(self.outline(self.font.get_nominal_glyph(ord(characters[0]))))

    def outline(self, glyph: int) -> str:
        """Return a glyph as a PDF path."""
        tracer = _Tracer()
        self.font.draw_glyph_with_pen(glyph, tracer)
        return " ".join(tracer.steps)


class _Tracer:
    """Takes down a glyph as a PDF path. HarfBuzz chooses the names of its methods."""

    def __init__(self) -> None:
        self.steps: list[str] = []
        self._at = (0.0, 0.0)

    def _step(self, operator: str, *points: tuple[float, float]) -> None:
        self.steps.append(" ".join([*(f"{x:.0f} {y:.0f}" for x, y in points), operator]))
        self._at = points[-1]

    def moveTo(self, point: tuple[float, float]) -> None:
        self._step("m", point)

    def lineTo(self, point: tuple[float, float]) -> None:
        self._step("l", point)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._step("c", *points)

    def qCurveTo(self, control: tuple[float, float], end: tuple[float, float]) -> None:
        first, second = (((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self._at, end))
        self._step("c", first, second, end)

    def closePath(self) -> None:
        self.steps.append("h")


@cache
def bundled(name: str) -> Face:
    file, weight = _BUNDLED[name]
    return Face(name, hb.Face(hb.Blob.from_file_path(font_file(file))), weight)


@cache
def _emoji() -> Face:
    return Face("emoji", hb.Face(hb.Blob.from_file_path(font_file("NotoEmoji[wght]"))))


@cache
def _installed() -> list[Face]:
    faces = []
    for folder in FOLDERS:
        for path in sorted(Path(os.path.expandvars(folder)).expanduser().rglob("*.[oOtT][tT][fFcC]")):
            with suppress(hb.HarfBuzzError):
                blob = hb.Blob.from_file_path(path)
                for index in range(hb.Face(blob).count):
                    face = hb.Face(blob, index)
                    faces.append(Face((face.get_name(hb.OTNameIdPredefined.FULL_NAME) or "").lower(), face))
    # This one has a box for every character, which would hide that it is missing.
    return [face for face in faces if "lastresort" not in face.name.replace(" ", "")]


@cache
def _ranked(script: str, weight: int) -> list[Face]:
    def rank(face: Face) -> tuple[float, ...]:
        style = face.font.get_style_value
        liked = next((at for at, start in enumerate(_LIKED) if face.name.startswith(start)), len(_LIKED))
        unusual = style(hb.StyleTag.ITALIC) + abs(style(hb.StyleTag.WIDTH) - 100)
        return script not in face.name, unusual, liked, abs(style(hb.StyleTag.WEIGHT) - weight)

    return sorted(_installed(), key=rank)


@cache
def face_for(letter: str, preferred: str) -> Face | None:
    """Return the face for a character and its marks, or None if the machine has none."""
    heavy = bundled(preferred).weight > 500
    for name in (preferred, *((BOLD, SANS_BOLD) if heavy else (SERIF, SANS))):
        if bundled(name).has(letter):
            return bundled(name)
    if _emoji().draws(letter):
        return _emoji()
    script = unicodedata.name(letter[0], "?").split()[0].lower()
    return next((face for face in _ranked(script, 700 if heavy else 400) if face.draws(letter)), None)
