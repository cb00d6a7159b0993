"""One record, laid out as its sheet says."""

from collections import deque
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import FIGHT_ID, SETTINGS_ID
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import Sheet, load_sheet
from pantheon_desktop.ui.core.binding import ALIASES, BODY, PARENT, TAGS, Binding
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.core.page import ScrollingPage
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row, tab_stops
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.scrolling import NARROW_PAGE
from pantheon_desktop.ui.kit.widgets import Button, Divider, Label, timer
from pantheon_desktop.ui.sheet import record_parts
from pantheon_desktop.ui.sheet.badges import Badges
from pantheon_desktop.ui.sheet.form import Editor, PagePart, SectionCard, SheetForm, editor_for, facts_grid
from pantheon_desktop.ui.sheet.line import LineField
from pantheon_desktop.ui.sheet.portrait import Portrait
from pantheon_desktop.ui.sheet.title_field import TitleField

if TYPE_CHECKING:
    from pantheon_desktop.ui.sheet.connections import Connections
    from pantheon_desktop.ui.text.find_bar import FindBar

LINKS_DELAY_MS = 40  # The foot's lists need several queries, and can follow the page.
LONG_SHEET = 12  # sections; on these, the tables begin below the fold
_FOR_ANY_RECORD = (
    "show_to_players",
    "reveal_secret",
    "pin",
    "toggle_favourite",
    "suggest_links",
    "record_history",
    "print_sheets",
    "duplicate",
    "save_template",
    "design_sheet",
    "change_kind",
    "merge",
    "trash",
)


def _only_time_passed(changes: ChangeSet) -> bool:
    return changes.keys.keys() == {SETTINGS_ID} and changes.keys[SETTINGS_ID] <= {"field:date", "field:time"}


def _takes_typing(widget: QWidget) -> bool:
    return widget.property("readOnly") is False  # Only Qt's editors have this property.


class RecordPage(ScrollingPage):
    """The page of any record. A feature subclasses it for its own kind, or adds to it through `record_parts`."""

    binding_type = Binding
    has_own_parts = True  # sharing, tags, aliases and fields that the sheet does not know
    folds_blank_sheet = False  # even without its own parts
    tab_skips_to_text = True  # from the name, past any buttons

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self.binding = binding = self.binding_type(bridge, self.campaign.record(name))
        self.sheet = self.sheet_to_show(binding.record)
        self.parts: list[PagePart] = []
        self._order_tabs = timer(self, 1, self._set_tab_order)
        self._links_timer = timer(self, LINKS_DELAY_MS, self._show_links)
        self._add_header()
        self.notes = Label(ink="hurt", wrap=True)
        put(self.scroll_area.body, self.notes)
        self.add_actions()
        self.form = self._add_form(after_body=False)
        self.foot = column(spacing=12)
        put(self.scroll_area.body, self.foot, STRETCH)
        self.connections: Connections | None = None
        self._find_bar: FindBar | None = None
        # A long sheet's foot is off screen, so it is built a piece at a time once the top has been painted.
        self._build_steps = deque(
            [self.form.lift_limit, self._add_body, self._add_later_sections, self.add_footer]
        )
        self._build_timer = timer(self, 0, self._run_build_step)
        self.scroll_area.content.painted.connect(
            self._build_timer.start, Qt.ConnectionType.SingleShotConnection
        )
        if len(self.sheet.sections) > LONG_SHEET:
            self.form.limit = [section.layout for section in self.sheet.sections[1:]].index("table")
        while self._build_steps and self.form.limit is None:
            self._build_steps.popleft()()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._kind.setVisible(self.width() >= NARROW_PAGE)  # The badges beside it need the room.
        for part in self.parts:
            if isinstance(part, SheetForm):
                part.fit(self.width())

    def _set_tab_order(self) -> None:
        """Make Tab go from the name to the next text. The buttons between them come before the name."""
        stops = list(tab_stops(self.scroll_area.body))
        at = stops.index(self.name)
        typed_next = (
            later
            for later in range(at + 1, len(stops))
            if _takes_typing(stops[later]) and stops[later].isVisibleTo(self)
        )
        if self.tab_skips_to_text:
            stops.insert(next(typed_next, at + 1) - 1, stops.pop(at))
        for first, second in pairwise(stops):
            QWidget.setTabOrder(first, second)

    def _leave_name(self) -> None:
        if self.name.hasFocus() and not self.bridge.is_stuck:
            self.focusNextPrevChild(True)

    def focusNextPrevChild(self, forward: bool) -> bool:
        if forward and self.name.hasFocus():  # Parts come and go with the record that is shown.
            self._set_tab_order()
        return super().focusNextPrevChild(forward)

    def _run_build_step(self) -> None:
        if self._build_steps and self.campaign.read.get(self.binding.record.id):
            self._build_steps.popleft()()
            self.display(self.binding.record.id)
            self._order_tabs.start()
            self._build_timer.start()

    def _add_later_sections(self) -> None:
        self._add_form(after_body=True)
        if self.has_own_parts:
            from pantheon_desktop.ui.sheet.other_fields import OtherFields

            self.parts.append(others := OtherFields(self.binding, self.sheet))
            put(self.foot, others)

    def sheet_to_show(self, record: Record) -> Sheet:
        """Return the sheet that lays out the page."""
        return load_sheet(record.sheet)

    def add_actions(self) -> None:
        """Add what this kind of record offers above its sections."""

    def update_own_parts(self) -> None:
        """Bring what `add_actions` made up to date."""

    def add_footer(self) -> None:
        """Add what ends the page: tags, aliases and the record's connections."""
        own = self._keep([LineField(self.binding, field) for field in (TAGS, ALIASES, PARENT)])
        from pantheon_desktop.ui.sheet.connections import Connections

        self.connections = Connections(self.binding)
        put(self.foot, Divider(), facts_grid(own, 3), self.connections)

    def _keep(self, editors: list[Editor]) -> list[Editor]:
        self.parts += editors
        return editors

    def _add_header(self) -> None:
        binding = self.binding
        header = [
            field for section in self.sheet.sections if section.layout == "header" for field in section.fields
        ]
        portraits = [Portrait(binding, field) for field in header if field.type == "picture"]
        self.name = TitleField(binding, "title")
        self.name.returnPressed.connect(self._leave_name)
        self.parts += [*portraits, self.name]
        self.badges = Badges()
        self.share = deliberate(
            Button("", partial(self._command, "toggle_shared"), hint="Whether players may see this")
        )
        self.restore = deliberate(
            Button("In the trash · Restore", partial(self._command, "restore"), "primary")
        )
        kind = self.sheet.title
        if binding.record.kind == "template":
            kind += " · template"
        self._kind = Label(kind, ink="muted")
        line = row(self._kind, STRETCH, self.badges, margins=(2, 0, 0, 0))
        if self.has_own_parts:
            put(line, self.share, MenuButton("More", self._fill_menu, "link"))
        put(line, self.restore)
        put(self.scroll_area.body, row(*portraits, column(self.name, line, spacing=0), spacing=14))
        if facts := self._keep([editor_for(binding, field) for field in header if field.type != "picture"]):
            put(self.scroll_area.body, facts_grid(facts, 4))

    def _add_form(self, after_body: bool) -> SheetForm:
        sections = [s for s in self.sheet.sections if s.layout != "header" and s.after_body == after_body]
        form = SheetForm(self.binding, sections, self.decorate)
        form.arranged.connect(self._order_tabs.start)
        if self.isVisible():
            form.fit(self.width())
        self.parts.append(form)
        put(self.foot if after_body else self.scroll_area.body, form)
        return form

    def decorate(self, card: SectionCard) -> None:
        """Add to a card that has just been made what the features offer on it."""
        record_parts.add_card_parts(card)

    def _add_body(self) -> None:
        from pantheon_desktop.ui.sheet.other_fields import BlankSheet
        from pantheon_desktop.ui.text.editor import MarkdownEditor
        from pantheon_desktop.ui.text.tools import TextBox

        if self.has_own_parts or self.folds_blank_sheet:
            self.parts.append(blank := BlankSheet(self.binding, self.sheet, self.form))
            put(self.foot, blank)
        self.body = MarkdownEditor(self.binding, BODY, 90 if self.sheet.sections else 320)
        self.text_box = TextBox(self.body, self.sheet.body_title)
        self.parts.append(self.text_box)
        put(self.foot, self.text_box)

    def _finish_building(self) -> None:
        for _ in range(len(self._build_steps)):
            self._run_build_step()

    def show_heading(self, words: str) -> None:
        self._finish_building()
        self.text_box.show_heading(words)

    def scroll_to(self, position: int) -> None:
        if position:
            self._finish_building()
        super().scroll_to(position)

    def find_text(self) -> None:
        from pantheon_desktop.ui.text.find_bar import FindBar

        self._finish_building()
        if self._find_bar is None:
            self._find_bar = FindBar(self.body)
            self.frame.insertWidget(0, self._find_bar)
        self._find_bar.begin()

    def _command(self, command_id: str) -> None:
        self.bridge.command_wanted.emit(command_id)

    def _fill_menu(self, menu: QMenu) -> None:
        for command_id in (*record_parts.menu_commands(self.binding), *_FOR_ANY_RECORD):
            add_item(menu, REGISTRY[command_id].title, partial(self._command, command_id))

    def focus_first(self) -> None:
        self.name.setFocus()

    def focus_to_read(self) -> None:
        if self.scroll_area.isHidden():  # A map or a file is on show instead.
            self.focus_first()
        else:
            self.scroll_area.setFocus()

    def selection(self) -> list[str]:
        return [self.binding.record.id] if self.has_own_parts else []

    def display(self, name: str) -> None:
        if self._find_bar:
            self._find_bar.dismiss()
        if self.connections and name != self.binding.record.id:
            self.connections.hide()
        self._show(name)
        self._links_timer.start()

    def refresh(self, changes: ChangeSet) -> None:
        if changes.keys.keys() <= {FIGHT_ID}:
            return
        if self.has_own_parts and "born" not in self.binding.record.fields and _only_time_passed(changes):
            return
        self._show(self.binding.record.id)
        if changes.touches("name", "aliases", "trashed") and not self._build_steps:
            self.body.restyle_links()
        if changes.keys.keys() - {self.binding.record.id, FIGHT_ID}:
            self._links_timer.start()

    def _show(self, record_id: str) -> None:
        binding = self.binding
        binding.bind(record := self.campaign.record(record_id))
        for part in self.parts:
            part.display()
        self.name.setPlaceholderText(record.title if self.has_own_parts else self.campaign.title)
        self.badges.show_badges(binding.reading.badges)
        self.notes.set_text_or_hide("\n".join(binding.reading.notes))
        self.restore.setVisible(record.trashed)
        self.share.look = "good" if record.shared else "gm"
        self.share.setText("Shared with players" if record.shared else "GM only")
        self.update_own_parts()

    def _show_links(self) -> None:
        if self.connections and self.isVisible():
            self.connections.display()
            self.connections.show()
