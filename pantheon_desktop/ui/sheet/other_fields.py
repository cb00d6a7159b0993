"""The values that a record's sheet has no place for. Lists and links are shown for reading, until changed."""

from urllib.parse import quote, unquote

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign import factions
from pantheon_desktop.campaign.records import starting_fields
from pantheon_desktop.markup.links import WIKILINK, parse_link, without_empty_links
from pantheon_desktop.model.former_kinds import FORMER_KINDS
from pantheon_desktop.model.kinds import FACTION
from pantheon_desktop.model.records import UNCLAIMED, Record, RecordSummary, as_rows, is_id
from pantheon_desktop.model.sheets import Field, Sheet
from pantheon_desktop.model.text import shortened
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.kit.layouts import STRETCH, clear, column, put, row
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import Button, Card, LinkLabel, caption, escape, escape_mnemonics
from pantheon_desktop.ui.sheet.form import Editor, editor_for, facts_grid
from pantheon_desktop.ui.sheet.record_list import anchor

SHORT, LONGEST = 40, 3000  # characters that are shown of a name, and of a text
MOST_ITEMS = 200
_JOIN = "join:"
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


def _editable_as(key: str, value: object) -> Field | None:
    """Return a field whose editor suits the value and keeps its shape, if there is one."""
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, list | dict) for item in items):
        return None
    if any(is_id(item) or WIKILINK.fullmatch(str(item)) for item in items):
        return Field(key, "references")
    if isinstance(value, list):
        return Field(key, "words")
    return Field(key, "prose" if "[[" in str(value) or "\n" in str(value) else "text")


class OtherFields(Card):
    """A GM-only card for the fields that the record's sheet does not define. It starts folded."""

    def __init__(self, binding: Binding, sheet: Sheet) -> None:
        super().__init__()
        self._binding, self._sheet = binding, sheet
        self._editing = self._unfolded = False
        self._record = ""
        self._editors: list[Editor] = []
        self._fold = Button("", self._toggle_fold, "link")
        self._edit = Button("", self._toggle_editing, "link")
        self._reading = _FieldTable(self._follow)
        self._reading.setAccessibleName("Other fields")
        self._reading.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self._grid = column()
        top = row(caption("Other fields · GM only", "gm"), self._fold, STRETCH, self._edit)
        put(self.body, top, self._reading, self._grid)

    def _toggle_fold(self) -> None:
        if self._binding.bridge.flush():
            self._unfolded, self._editing = not self._unfolded, False
            self.display()

    def _toggle_editing(self) -> None:
        if self._binding.bridge.flush():
            self._editing = not self._editing
            self.display()

    def _follow(self, location: str) -> None:
        from pantheon_desktop.campaign.joining_fields import join_sheet

        binding, bridge = self._binding, self._binding.bridge
        if not location.startswith(_JOIN):
            bridge.go(location)
        elif field := bridge.run(
            join_sheet, binding.campaign, binding.record.id, unquote(location[len(_JOIN) :])
        ):
            bridge.status_message.emit(
                f"{field.title} is on every such sheet now. It stays GM only until you change the sheet."
            )

    def _link(self, target: RecordSummary | None, words: str) -> str:
        if target:
            return anchor(record_location(target.id), words, "accent")
        return f'<span style="color: {colours["muted"].name()}">{escape(words)}</span>'

    def _html(self, value: object) -> str:
        """Return a value as it reads, with its links ready to follow."""
        read, value = self._binding.campaign.read, without_empty_links(value)
        if isinstance(value, dict):
            return " · ".join(f"{escape(Field(k).title)}: {self._html(cell)}" for k, cell in value.items())
        if isinstance(value, list):
            shown = [*map(self._html, value[:MOST_ITEMS]), *(["…"] if value[MOST_ITEMS:] else [])]
            return ("<br>" if as_rows(value) else ", ").join(shown)
        if is_id(value):
            return self._link(read.summary(value), self._binding.text(value))
        pieces = WIKILINK.split(self._binding.text(value))[:MOST_ITEMS]
        links = ((at, parse_link(pieces[at])) for at in range(1, len(pieces), 2))
        anchors = {at: self._link(read.resolve(link), link.words) for at, link in links}
        html = (anchors.get(at) or escape(piece[:LONGEST]) for at, piece in enumerate(pieces))
        return "".join(html).replace("\n", "<br>")

    def _line(self, key: str) -> str:
        from pantheon_desktop.campaign.joining_fields import can_join

        campaign, record = self._binding.campaign, self._binding.record
        joins = campaign.writable and can_join(campaign, record, key)
        join = anchor(_JOIN + quote(key), "Add to the sheet", "accent") if joins else ""
        small = f"color: {colours['muted'].name()}; font-size: 12px; white-space: nowrap; padding: 3px"
        return (
            f'<tr><td style="{small} 14px 3px 0">{escape(Field(key).title[:SHORT])}</td>'
            f'<td width="100%">{self._html(record.fields[key])}</td><td style="{small} 0 3px 14px">{join}</td></tr>'
        )

    def display(self) -> None:
        binding, fields = self._binding, self._binding.record.fields
        keys = [key for key in fields if key not in self._sheet.fields and key != FORMER_KINDS]
        self.setVisible(bool(keys))
        if binding.record.id != self._record:
            self._record, self._editing = binding.record.id, False
        edited = [field for key in keys if self._editing and (field := _editable_as(key, fields[key]))]
        # It does not change its form under the GM's typing.
        if [field.key for field in edited] != [editor.field.key for editor in self._editors]:
            clear(self._grid)
            self._editors = [editor_for(binding, field) for field in edited]
            put(self._grid, facts_grid(self._editors, 3))
        for editor in self._editors:
            editor.display()
        shown = [key for key in keys if self._unfolded and all(key != field.key for field in edited)]
        shown.sort(key=lambda key: (key in _LAST, "[[" not in str(fields[key])))
        lines = "".join(map(self._line, shown))
        self._reading.set_text_or_hide(f'<table width="100%">{lines}</table>' if lines else "")
        self._fold.setText("Hide" if self._unfolded else f"Show {len(keys)}")
        self._edit.setVisible(self._unfolded and binding.campaign.writable)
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
        is_played = record.shelf == "party" and record.fields.get("player") != UNCLAIMED
        if not record.body or is_played or not self._keys:
            return False
        if not record.fields.keys() - self._sheet.fields.keys():
            # Nothing says that it was imported. Only a reader, who cannot fill it in, is spared the empty sheet.
            return self._binding.campaign.is_copy and not any(map(record.fields.get, self._keys))
        if record.kind == FACTION and factions.members(self._binding.campaign, record):
            return False  # They are listed on the sheet, though they joined from their own.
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
