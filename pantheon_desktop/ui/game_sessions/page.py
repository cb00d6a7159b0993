"""A game session: its prep, its recaps and its log."""

from functools import partial

from PySide6.QtWidgets import QMenu

from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.history import ChangeSet, LogEntry
from pantheon_desktop.model.text import counted
from pantheon_desktop.rules.contract import Badge
from pantheon_desktop.ui.game_sessions.dialogs import LogEntryDialog, RenumberDialog, StartDialog
from pantheon_desktop.ui.kit.layouts import STRETCH, put
from pantheon_desktop.ui.kit.list_model import ListModel
from pantheon_desktop.ui.kit.list_view import ListView
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.rebuilding import rebuilding
from pantheon_desktop.ui.kit.widgets import Button, Card, caption
from pantheon_desktop.ui.kit.wrapping_row import WrappingRow
from pantheon_desktop.ui.sheet.record_page import RecordPage

MOST_LOOSE = 500  # counted, for the button's label


class GameSessionPage(RecordPage):
    """A game session's page, with the buttons for its state and its log."""

    def add_actions(self) -> None:
        self._bar = WrappingRow()
        put(self.scroll_area.body, self._bar)

    def add_footer(self) -> None:
        card, self.entries = Card(), list[LogEntry]()
        self.log = ListView[str]("This game session’s log", ListModel(key=str), "flat")
        self.log.setUniformItemSizes(True)
        self.log.setSpacing(2)
        self.log.activated.connect(lambda _: self._correct())
        self._adopt = Button(
            "", lambda: self.bridge.run(game_sessions.adopt_loose_entries, self.campaign, self._id), "link"
        )
        buttons = (
            self._adopt,
            Button("Add an entry…", self._add, "link"),
            Button("Correct…", self._correct, "link"),
        )
        put(heading := WrappingRow(6), caption("Log · GM only", "gm"), STRETCH, *buttons)
        put(card.body, heading, self.log)
        put(self.foot, card)
        self.body.setPlaceholderText(
            "Ending the game session drafts this from the log. Share the page when it reads well."
        )
        super().add_footer()

    @property
    def _id(self) -> str:
        return self.binding.record.id

    def update_own_parts(self) -> None:
        campaign, state = self.campaign, game_sessions.state(self.campaign, self.binding.record)
        self.badges.show_badges([Badge(state, "good" if state == game_sessions.PLAYING else "plain")])
        start = partial(self._open, StartDialog)
        end = partial(self.bridge.run, game_sessions.end, campaign, self._id)
        pack, pencil = (partial(self.bridge.command_wanted.emit, c) for c in ("print_pack", "take_in_pencil"))
        actions = {
            game_sessions.PLANNED: {
                "Start playing…": start,
                "Print the pack…": pack,
                "It was played on paper": end,
            },
            game_sessions.PLAYING: {"End the game session": end, "Take in the pencil marks…": pencil},
            game_sessions.ENDED: {
                "Reopen…": start,
                "Draft the recaps again": partial(self.bridge.run, self._redraft),
            },
        }[state] | {"Renumber…": partial(self._open, RenumberDialog)}
        with rebuilding(self._bar, self.scroll_area.body):
            looks = (
                "plain" if at or state == game_sessions.ENDED else "primary" for at in range(len(actions))
            )
            put(self._bar, *(Button(text, action, next(looks)) for text, action in actions.items()))
            if state == game_sessions.ENDED and not campaign.is_copy:
                put(self._bar, MenuButton("Look back", self._offer_past))
            put(self._bar, STRETCH)
        self._show_log()

    def _offer_past(self, menu: QMenu) -> None:
        add_item(menu, "The campaign as it was", partial(self.bridge.go, f"past:{self._id}"))
        add_item(menu, "What changed since", partial(self.bridge.go, f"changes:{self._id}"))

    def _show_log(self) -> None:
        log = self.campaign.read.log
        self.entries = log.during(self._id)[::-1]
        lines = [f"Players know  ·  {entry.text}" if entry.shared else entry.text for entry in self.entries]
        self.log.listing.set_rows([*map(plain_words, lines)] or ["Nothing yet."])
        self.log.setFixedHeight(24 * min(max(len(self.entries), 1), 14) + 6)
        loose = len(log.during(None, MOST_LOOSE))
        self._adopt.setText(
            f"Take in {'all' if loose == MOST_LOOSE else counted(loose, 'entry', 'entries')} from no session"
        )
        self._adopt.setVisible(bool(loose))

    def refresh(self, changes: ChangeSet) -> None:
        super().refresh(changes)
        if changes.logged:
            self._show_log()

    def _redraft(self) -> None:
        with self.campaign.edit("Draft the recaps again") as edit:
            game_sessions.draft_recaps(edit, self._id, asked=True)

    def _open(self, dialog: type[StartDialog] | type[RenumberDialog]) -> None:
        if self.bridge.flush():
            dialog(self.window(), self.campaign, self._id).open()

    def _add(self) -> None:
        LogEntryDialog(self.window(), self.campaign, self._id, None).open()

    def _correct(self) -> None:
        if self.entries:
            LogEntryDialog(
                self.window(), self.campaign, self._id, self.entries[self.log.currentIndex().row()]
            ).open()
