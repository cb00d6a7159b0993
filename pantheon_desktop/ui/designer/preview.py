"""A design as the real editor would show it, in miniature."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.model.designs import Design, build
from pantheon_desktop.model.sheets import Sheet
from pantheon_desktop.rules.formulas import Calculation
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.layouts import STRETCH, activate_layouts, column, holder, put
from pantheon_desktop.ui.kit.scrolling import PageScrollArea
from pantheon_desktop.ui.kit.widgets import Label
from pantheon_desktop.ui.sheet.form import SheetForm, editor_for, facts_grid
from pantheon_desktop.ui.sheet.unsaved_sheet import UnsavedBinding

PAGE_WIDTH = 690


class _Miniature(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture = QPixmap()

    def fit(self) -> None:
        self.setFixedHeight(self.picture.height() * self.width() // max(self.picture.width(), 1))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.picture.isNull():
            smooth = Qt.TransformationMode.SmoothTransformation
            scaled = self.picture.scaledToWidth(round(self.width() * self.devicePixelRatioF()), smooth)
            QPainter(self).drawPixmap(self.rect(), scaled)


class DesignPreview(PageScrollArea):
    """A small picture of the sheet that a design makes."""

    def __init__(self, bridge: CampaignBridge) -> None:
        super().__init__()
        self._bridge, self._miniature = bridge, _Miniature()
        self.sheet: Sheet | None = None
        self.setAccessibleName("Preview")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.body.setContentsMargins(14, 10, 4, 12)
        put(self.body, self._miniature, STRETCH)

    def show_design(self, design: Design) -> None:
        """Draw the design, and scroll to the first section that differs from last time."""
        sheet = build("", design)
        known = (self.sheet or sheet).sections
        self.sheet = sheet
        binding = UnsavedBinding(
            self._bridge, Calculation(sheet, sheet.defaults()).shown(), lambda: None, design.base
        )
        header = (
            field for section in sheet.sections if section.layout == "header" for field in section.fields
        )
        editors = [editor_for(binding, field) for field in header if field.type != "picture"]
        form = SheetForm(binding, [s for s in sheet.sections if s.layout != "header"], lambda _: None)
        page = holder(
            column(Label(sheet.title, "title", wrap=True), facts_grid(editors, 4), form, spacing=12)
        )
        page.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        page.setBackgroundRole(QPalette.ColorRole.Base)
        page.setAutoFillBackground(True)
        page.setFixedWidth(PAGE_WIDTH)
        for part in (*editors, form):
            part.display()
        page.show()
        activate_layouts(page)
        page.adjustSize()
        self._miniature.picture = page.grab()
        self._miniature.fit()
        activate_layouts(self)
        for card in [card for card in form.cards.values() if card.section not in known][:1]:
            middle = card.mapTo(page, card.rect().center()).y() * self._miniature.width() // PAGE_WIDTH
            self.ensureVisible(0, int(middle), 0, 120)
        page.hide()
        page.deleteLater()
