"""The manual, which is the project's own docs. No text of the GM's passes through here."""

import re

import pyromark
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QResizeEvent, QTextDocument

from pantheon_desktop.resource_files import manual_folder
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.help.reference_pages import ReadingPage
from pantheon_desktop.ui.kit.keys import in_local_spelling
from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.theme import SERIF, colours
from pantheon_desktop.ui.kit.widgets import Button, timer

CONTENTS = "README"
_PICTURE = re.compile(r'<img src="([\w/-]+\.(?:png|jpg))"')
_HEADING = re.compile(r"(<h\d>)([^<]+)")


def _style() -> str:
    return f"""h1, h2 {{ font-family: '{SERIF}'; margin-top: 14px }} h1 {{ font-size: 32px }} h2 {{ font-size: 22px }}
        p, li {{ font-size: 15px; line-height: 112% }} pre {{ white-space: pre-wrap }}
        code {{ font-size: 13px }} pre, th {{ background: {colours["bar"].name()} }} th {{ text-align: left }}
        table {{ border-collapse: collapse; margin: 6px 0 }}
        td, th {{ border: 1px solid {colours["line"].name()}; padding: 4px 8px }}"""


def _with_anchor(heading: re.Match[str]) -> str:
    """Name a heading as Markdown links spell it: "Look back" is `#look-back`."""
    name = re.sub(r"[^\w -]", "", heading[2].lower()).replace(" ", "-")
    return f'{heading[1]}<a name="{name}">{heading[2]}</a>'


class ManualPage(ReadingPage):
    """Shows one page of the manual."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self.name = CONTENTS
        self._redraw = timer(self, 50, self._draw)
        self.text.anchorClicked.connect(self._follow)
        self._contents = Button("← All of the manual", lambda: bridge.go("manual"), "link")
        self.setLayout(column(row(self._contents, STRETCH), self.text, spacing=0, margins=(22, 10, 6, 0)))

    def _follow(self, url: QUrl) -> None:
        self.bridge.go(f"manual:{url.path().removesuffix('.md') or self.name}")
        if url.hasFragment():
            self.bridge.heading_wanted.emit(url.fragment())

    def show_heading(self, words: str) -> None:
        self.text.scrollToAnchor(words)

    def display(self, name: str) -> None:
        self.name = name if name in {path.stem for path in manual_folder().glob("*.md")} else CONTENTS
        self._contents.setVisible(self.name != CONTENTS)
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw.start()

    def _fitted(self, picture: re.Match[str]) -> str:
        """Scale a picture to the page and return its tag.

        Qt would scale it roughly, and would not shrink it.
        """
        image = QImage(str(manual_folder() / picture[1]))
        width = min(image.width(), max(self.width() - 70, 200), image.width() * 620 // max(image.height(), 1))
        smooth = image.scaledToWidth(
            round(width * self.devicePixelRatioF()), Qt.TransformationMode.SmoothTransformation
        )
        self.text.document().addResource(
            QTextDocument.ResourceType.ImageResource, QUrl(f"{width}/{picture[1]}"), smooth
        )
        return f'<img width="{width}" src="{width}/{picture[1]}"'

    def _draw(self) -> None:
        source, position = (manual_folder() / f"{self.name}.md").read_text("utf-8"), self.scroll_position()
        if self.name != "shortcuts":  # That page has a column for each system.
            source = in_local_spelling(source)
        html = pyromark.html(source, options=pyromark.Options.ENABLE_TABLES).replace(
            "<table>", '<table width="99%">'
        )
        self.text.document().clear()  # New text alone would leave it every picture that it has ever shown.
        self.text.document().setDefaultStyleSheet(_style())
        self.text.setHtml(_PICTURE.sub(self._fitted, _HEADING.sub(_with_anchor, html)))
        self.scroll_to(position)

    def scroll_position(self) -> int:
        return self.text.verticalScrollBar().value()

    def scroll_to(self, position: int) -> None:
        self.text.verticalScrollBar().setValue(position)
