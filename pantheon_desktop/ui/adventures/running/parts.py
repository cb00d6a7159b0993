"""Small parts that the columns of the evening's page share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QScrollArea

from pantheon_desktop.campaign import references
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.values import show_value
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.kit.layouts import Margins, column, holder
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.widgets import LinkLabel, escape


class Column(QScrollArea):
    """A column of the page, which scrolls by itself. Its contents go in `body`."""

    def __init__(self, bridge: CampaignBridge, name: str, margins: Margins) -> None:
        super().__init__()
        self.bridge, self.campaign = bridge, bridge.campaign
        unframe(self)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setWidgetResizable(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.body = column(spacing=6, margins=margins)
        content = holder(self.body)
        content.setBackgroundRole(QPalette.ColorRole.Base)
        self.setWidget(content)

    def linked(self, value: object) -> Record | None:
        """Return the record that a resolved reference leads to, unless it is in the trash."""
        record = self.campaign.read.get(value) if is_id(value) else None
        return record if record and not record.trashed else None

    def resolved(self, record: Record) -> Record:
        return references.resolved(self.campaign, record)

    def words(self, value: object) -> str:
        """Return a value as HTML that shows it literally."""
        return escape(plain_words(show_value(value, self.campaign.name_of)))

    def anchor(self, value: object) -> str:
        """Return HTML for a reference: a link if it leads to a record, and otherwise its words."""
        record = self.linked(value)
        return (
            f'<a href="{record_location(record.id)}">{escape(record.title)}</a>'
            if record
            else self.words(value)
        )

    def line(self, html: str, role: str = "text") -> LinkLabel:
        """Return a label for HTML, which Tab stops at only if it has links."""
        label = LinkLabel(self.bridge.go, role)
        label.setText(html)
        if "<a " in html:
            label.setTextInteractionFlags(
                Qt.TextInteractionFlag.LinksAccessibleByMouse
                | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
            )
        return label
