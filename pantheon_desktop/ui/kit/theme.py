"""Colours and type. Blue acts, red hurts, and purple is the GM's alone."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette, QPixmapCache
from PySide6.QtWidgets import QApplication, QToolTip

from pantheon_desktop.resource_files import font_file, read_toml

# As an argument, since setStyle() makes PySide6 load all of QStyle.
STYLE_ARGUMENTS = ["-style", "fusion"]
SANS, SERIF = "Source Sans Pro", "EB Garamond"
_FONT_FILES = ("SourceSansPro-Regular", "SourceSansPro-Bold", "EBGaramond[wght]")
_ROLES = {
    "Window": "window",
    "Base": "page",
    "AlternateBase": "bar",
    "Button": "page",
    "WindowText": "text",
    "Text": "text",
    "ButtonText": "text",
    "PlaceholderText": "muted",
    "Highlight": "accent",
    "Accent": "accent",
    "HighlightedText": "on_accent",
    "Link": "accent",
    "LinkVisited": "gm",
    "BrightText": "hurt",
    "Mid": "line",
    "Dark": "line",
    "Light": "page",
    "Midlight": "selected",
    "ToolTipBase": "page",
    "ToolTipText": "text",
}
# Family, size in pixels, bold.
_FONTS = {
    "text": (SANS, 14, False),
    "strong": (SANS, 14, True),
    "tick": (SANS, 21, False),
    "small": (SANS, 12, False),
    "caption": (SANS, 11, True),
    "prose": (SERIF, 19, False),
    "figure": (SERIF, 26, True),
    "heading": (SERIF, 22, True),
    "title": (SERIF, 32, True),
}

STYLE_CACHE_KB = 2048  # Fusion files away the controls of every dialog, and never asks for them again.

colours: dict[str, QColor] = {}


@cache
def font(role: str) -> QFont:
    """Return the font for a role, such as "text", "small" or "heading"."""
    family, size, bold = _FONTS[role]
    made = QFont(family)
    made.setPixelSize(size)
    made.setBold(bold)
    if role == "caption":
        made.setCapitalization(QFont.Capitalization.AllUppercase)
        made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.9)
    return made


@cache
def load_italics() -> None:
    QFontDatabase.addApplicationFont(str(font_file("EBGaramond-Italic[wght]")))


@cache
def _install() -> None:
    for name in _FONT_FILES:
        QFontDatabase.addApplicationFont(str(font_file(name)))
    QApplication.setFont(font("text"))
    QPixmapCache.setCacheLimit(STYLE_CACHE_KB)


def apply(choice: str) -> None:
    """Apply the "light" or the "dark" theme. Any other `choice` follows the system.

    Colour comes from the palette and from widgets that paint themselves: a style sheet would add a
    quarter to the time that the window takes to start.
    """
    _install()
    if choice not in ("light", "dark"):
        choice = "dark" if QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
    shades = read_toml("themes.toml")[choice]
    colours.update({name: QColor(shade) for name, shade in shades.items()})
    palette = QPalette(colours["page"], colours["window"])
    for role, name in _ROLES.items():
        palette.setColor(QPalette.ColorRole[role], colours[name])
    for role in ("WindowText", "Text", "ButtonText"):
        palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], colours["muted"])
    QApplication.setPalette(palette)
    QToolTip.setPalette(palette)
    # Fusion outlines a tick box in a darker shade of the window, which vanishes in the dark theme.
    palette.setColor(QPalette.ColorRole.Window, colours["tick"])
    for ticked in ("QCheckBox", "QRadioButton", "Checklist", "QTreeView"):
        QApplication.setPalette(palette, ticked)  # type: ignore[arg-type]
    # A drop-down list is filled with a menu's window colour. So a dark menu stands out by its fill, not its outline.
    for role, usual in (("Window", "window"), ("Base", "page")):
        palette.setColor(QPalette.ColorRole[role], colours["line" if choice == "dark" else usual])
    QApplication.setPalette(palette, "QMenu")  # type: ignore[arg-type]


def heading_size(level: int) -> int:
    """Return a heading's size in pixels, for the editor and the reading view alike."""
    return max(31 - 3 * level, 19)
