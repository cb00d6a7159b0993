"""A record pinned beside the current one, for reading."""

from functools import partial

from PySide6.QtWidgets import QWidget

from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.records import as_rows
from pantheon_desktop.model.sheets import NUMERIC, Field, load_sheet
from pantheon_desktop.ui.core.binding import BODY, Binding
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.kit.layouts import STRETCH, clear, column, put, row
from pantheon_desktop.ui.kit.scrolling import PageScrollArea
from pantheon_desktop.ui.kit.widgets import Button, Label, caption
from pantheon_desktop.ui.text.decorations import MARGIN
from pantheon_desktop.ui.text.reader import ReadingView


class PinnedPane(QWidget):
    """A pane with a summary of one record's sheet, and its text."""

    def __init__(self, bridge: CampaignBridge, record_id: str) -> None:
        super().__init__()
        self._bridge = bridge
        self.binding = Binding(bridge, bridge.campaign.record(record_id))
        self.title, self.reader = Label(role="heading", wrap=True), ReadingView(self.binding, BODY)
        self._facts = column(spacing=2, margins=(MARGIN, 0, MARGIN, 0))
        scroll_area = PageScrollArea()
        scroll_area.body.setContentsMargins(2, 10, 2, 10)
        scroll_area.body.setSpacing(4)
        put(
            scroll_area.body,
            row(self.title, margins=(MARGIN, 0, MARGIN, 0)),
            self._facts,
            self.reader,
            STRETCH,
        )
        buttons = (
            Button("Open", lambda: bridge.go(record_location(self.binding.record.id)), "link"),
            Button("Unpin", self.hide, "link"),
        )
        self.setLayout(
            column(row(caption("Pinned"), STRETCH, *buttons, margins=(10, 7, 4, 7)), scroll_area, spacing=0)
        )
        self.setMinimumWidth(230)
        bridge.changed.connect(self._refresh)

    def _refresh(self, changes: ChangeSet) -> None:
        if self.isVisible() and (self.binding.record.id in changes.keys or changes.touches("name")):
            self.display(self.binding.record.id)

    def display(self, record_id: str) -> None:
        binding = self.binding
        if (record := self._bridge.campaign.read.get(record_id)) is None:
            self.hide()
            return
        binding.bind(record)
        self.title.setText(f"{record.title} (in the trash)" if record.trashed else record.title)
        clear(self._facts)
        for section in load_sheet(record.sheet).sections:
            if section.when != "never" and (
                values := list(
                    filter(None, map(partial(self._describe, len(section.fields)), section.fields))
                )
            ):
                heading = (
                    [caption(section.heading, "gm" if section.gm_only else "muted")]
                    if section.layout != "header"
                    else []
                )
                put(
                    self._facts,
                    column(*heading, Label(" · ".join(values), wrap=True), spacing=0, margins=(0, 4, 0, 0)),
                )
        self.reader.display()
        self.show()

    def _describe(self, neighbours: int, field: Field) -> str:
        """Return a field as text, or "" if it is empty. It is labelled unless it is alone in its section."""
        binding, value = self.binding, self.binding.value(field)
        if field.type == "picture" or value in (None, "", []) or value is False:
            return ""
        if lines := as_rows(value):
            cells = (
                [
                    c.title if line.get(c.key) is True else binding.readable(line.get(c.key))
                    for c in field.columns
                ]
                for line in lines
            )
            return "\n".join(", ".join(filter(None, line)) for line in cells)
        if value is True:
            return field.title
        if neighbours <= 1:
            return binding.readable(value)
        label = field.title if field.type in NUMERIC else f"{field.title}:"
        return f"{label}\u00a0{binding.readable(value)}"
