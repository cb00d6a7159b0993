"""The values that a record's sheet has no place for. Lists and links are shown for reading, until changed."""

import re

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.records import starting_fields
from pantheon_desktop.markup.links import WIKILINK, parse_link
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import Field, Sheet
from pantheon_desktop.model.text import shortened
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.kit.layouts import STRETCH, clear, column, put, row
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import Button, Card, LinkLabel, caption, escape, escape_mnemonics
from pantheon_desktop.ui.sheet.form import Editor, facts_grid
from pantheon_desktop.ui.sheet.line import LineField

FEW = 6  # are shown until all are asked for
SHORT = 40  # characters, which fit an editor's line
_LAST = ("folder", "art")


class _FieldTable(LinkLabel):
    """A table as wide as its card. QLabel would lay it out a dozen times, looking for a pleasing width."""

    _measured = "", 0, 0

    def hasHeightForWidth(self) -> bool:
        return False

    def sizeHint(self) -> QSize:
        if self._measured[:2] != (now := (self.text(), self.width())):
            self._measured = *now, self.heightForWidth(self.width())
        return QSize(1, self._measured[2])

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.width() != self._measured[1]:
            self.updateGeometry()


class OtherFields(Card):
    """A GM-only card for the fields that the record's sheet does not define."""

    def __init__(self, binding: Binding, sheet: Sheet) -> None:
        super().__init__()
        self._binding, self._sheet = binding, sheet
        self._editing = self._whole = False
        self._record = ""
        self._editors: list[Editor] = []
        self._more = Button("", self._toggle_whole, "link")
        self._edit = Button("", self._toggle_editing, "link")
        self._reading = _FieldTable(binding.bridge.go)
        self._reading.setAccessibleName("Other fields")
        self._reading.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self._grid = column()
        top = row(caption("Other fields · GM only", "gm"), STRETCH, self._more, self._edit)
        put(self.body, top, self._reading, self._grid)

    def _toggle_whole(self) -> None:
        self._whole = not self._whole
        self.display()

    def _toggle_editing(self) -> None:
        if self._binding.bridge.flush():
            self._editing = not self._editing
            self.display()

    def _anchor(self, match: re.Match[str]) -> str:
        link = parse_link(match[1])
        if entry := self._binding.campaign.read.resolve(link):
            return f'<a href="{record_location(entry.id)}" style="text-decoration: none">{escape(link.words)}</a>'
        return f'<span style="color: {colours["muted"].name()}">{escape(link.words)}</span>'

    def _line(self, key: str, text: str) -> str:
        pieces, done, text = [], 0, shortened(text, 3000 if self._whole else 300)
        for match in WIKILINK.finditer(text):
            pieces += [escape(text[done : match.start()]), self._anchor(match)]
            done = match.end()
        value = ("".join(pieces) + escape(text[done:])).replace("\n", "<br>")
        label = (
            f"color: {colours['muted'].name()}; font-size: 12px; padding: 3px 14px 0 0; white-space: nowrap"
        )
        return f'<tr><td style="{label}">{escape(Field(key).title[:SHORT])}</td><td>{value}</td></tr>'

    def display(self) -> None:
        binding, fields = self._binding, self._binding.record.fields
        texts = {key: binding.text(value) for key, value in fields.items() if key not in self._sheet.fields}
        keys = sorted(texts, key=lambda key: (key in _LAST, "[[" not in texts[key]))
        self.setVisible(bool(keys))
        if binding.record.id != self._record:  # It does not change its form under the GM's typing.
            self._record = binding.record.id
            plain = (
                not isinstance(fields[k], list) and len(text) <= SHORT and "[[" not in text
                for k, text in texts.items()
            )
            self._editing = len(keys) <= FEW and all(plain) and _LAST[0] not in keys
        edited = list(texts) if self._editing else []
        if edited != [editor.field.key for editor in self._editors]:
            clear(self._grid)
            self._editors = [LineField(binding, Field(key)) for key in edited]
            put(self._grid, facts_grid(self._editors, 3))
        for editor in self._editors:
            editor.display()
        shown = [] if self._editing else keys if self._whole else keys[:FEW]
        lines = "".join(self._line(key, texts[key]) for key in shown)
        self._reading.set_text_or_hide(f"<table>{lines}</table>" if lines else "")
        self._more.setVisible(len(keys) > FEW and not self._editing)
        self._more.setText("Show fewer" if self._whole else f"Show all {len(keys)}")
        self._edit.setVisible(binding.campaign.writable)
        self._edit.setText("Done" if self._editing else "Change")


class BlankSheet(Button):
    """A button that stands in for a sheet with no figures on it, since an imported note is read for its text."""

    def __init__(self, binding: Binding, sheet: Sheet, form: QWidget) -> None:
        super().__init__("", self._unfold, "link")
        self._binding, self._sheet, self._form, self._record = binding, sheet, form, ""
        shown = [s for s in sheet.sections if s.layout != "header" and not s.after_body and s.when != "never"]
        self._facts = [
            field.key for section in shown if section.layout == "facts" for field in section.fields
        ]
        self._keys = [field.key for section in shown if section.layout != "facts" for field in section.fields]
        self.hide()

    def _unfold(self) -> None:
        self._form.show()
        self.hide()

    def _is_blank(self, record: Record) -> bool:
        if not record.body or record.shelf == "party" or not self._keys:
            return False
        if not record.fields.keys() - self._sheet.fields.keys():
            # Nothing says that it was imported. Only a reader, who cannot fill it in, is spared the empty sheet.
            return self._binding.campaign.is_copy and not any(map(record.fields.get, self._keys))
        start = starting_fields(self._binding.campaign, self._sheet, record.kind, {})
        return all(record.fields.get(key) in (None, start.get(key)) for key in self._keys)

    def display(self) -> None:
        record = self._binding.record
        if record.id != self._record or not self.isHidden():
            self._record, folded = record.id, self._is_blank(record)
            self._form.setVisible(not folded)
            self.setVisible(folded)
            if folded:
                facts = [
                    self._binding.readable(record.fields[key]) for key in self._facts if key in record.fields
                ]
                self.setText(
                    escape_mnemonics(
                        " · ".join([*(shortened(fact, 20) for fact in facts[:4]), "Show the whole sheet"])
                    )
                )
