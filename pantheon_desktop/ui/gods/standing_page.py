"""Standing with the gods: the grid, and why the chosen cell holds its value."""

from functools import partial

from PySide6.QtCore import QPersistentModelIndex
from PySide6.QtWidgets import (
    QCheckBox,
    QMenu,
    QTextBrowser,
)

from pantheon_desktop.campaign.play import game_sessions, standing
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.standings import standing_with
from pantheon_desktop.rules.divine.bands import HIGHEST, SCORNED, band, favour_die
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.gods.dialogs import open_devotion
from pantheon_desktop.ui.gods.standing_grid import StandingCells, StandingModel
from pantheon_desktop.ui.kit.cross_grid import cross_grid
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, caption, escape
from pantheon_desktop.ui.text.html import coloured

_BUTTONS = {
    "make_plea": "Plea",
    "judge_act": "Act",
    "make_promise": "Promise",
    "hold_ceremony": "Ceremony",
    "roll_wrath": "Wrath",
}


class StandingPage(Page):
    """The grid of standings, above the history and the promises of the current cell."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self.model = StandingModel(bridge, self)
        self.everyone = QCheckBox("Everyone, not only the party")
        self.everyone.toggled.connect(lambda _: self.display(""))
        self.grid = grid = cross_grid("Standings", self.model, 26, 32)
        grid.setItemDelegate(StandingCells(self.model))
        grid.selectionModel().currentChanged.connect(lambda *_: self._show_details())
        self._empty = Label("This grid needs a god and a character. Make them with New.", "prose", "muted")
        self.summary = Label(role="heading", wrap=True)
        self.story, self.register = QTextBrowser(), QTextBrowser()
        for browser, title in ((self.story, "What happened"), (self.register, "Promises to this god")):
            browser.setAccessibleName(title)
            unframe(browser)
            browser.document().setDocumentMargin(0)
        self.buttons = {
            key: Button(text, partial(self._open, key), "primary" if key == "make_plea" else "plain")
            for key, text in _BUTTONS.items()
        }
        lists = row(
            column(caption("What happened"), self.story),
            column(caption("Ever promised to this god"), self.register),
            spacing=18,
        )
        lists.setStretch(0, 3)
        lists.setStretch(1, 2)
        self._detail = Card()
        self._detail.body.setSpacing(8)
        put(
            self._detail.body,
            self.summary,
            row(*self.buttons.values(), STRETCH, MenuButton("Set by hand", self._fill_values)),
            lists,
        )
        top = row(
            Label("Standing with the gods", "title"),
            caption("GM only", "gm"),
            STRETCH,
            self.everyone,
            spacing=12,
        )
        layout = column(top, self._empty, grid, self._detail, spacing=10, margins=(26, 18, 22, 14))
        layout.setStretch(2, 100)
        layout.setStretch(3, 1)
        self._detail.setMinimumHeight(230)
        self.setLayout(layout)

    def pair(self) -> tuple[str, str] | None:
        """Return the ids of the current cell's character and god."""
        index = self.grid.currentIndex()
        return (
            (self.model.people[index.row()].id, self.model.gods[index.column()].id)
            if index.isValid()
            else None
        )

    def display(self, name: str) -> None:
        (person, god), model = self.pair() or ("", ""), self.model
        model.reload(self.everyone.isChecked() or not self.campaign.read.count("party"))
        if self.pair():
            self._show_details()
        else:
            at = next((at for at, entry in enumerate(model.people) if entry.id == person), 0)
            position = next((at for at, entry in enumerate(model.gods) if entry.id == god), 0)
            self.grid.setCurrentIndex(model.index(at, position))
        self.grid.setMaximumHeight(26 + 32 * len(model.people) + 18)
        self._empty.setVisible(self.pair() is None)
        self._detail.setVisible(self.pair() is not None)

    def refresh(self, changes: ChangeSet) -> None:
        if changes.touches("name", "trashed", "kind", "shelf") or SETTINGS_ID in changes.keys:
            self.display("")
        else:
            self.model.refresh(changes)
            self._show_details()

    def _show_details(self) -> None:
        if not (pair := self.pair()):
            return
        campaign, character = self.campaign, self.campaign.record(pair[0])
        mortal = standing.mortal(campaign, character, pair[1])
        value = f"{mortal.value}, " if mortal.value else ""
        self.summary.setText(
            f"{character.title} and {campaign.name_of(pair[1])}: {value}{band(mortal.value, campaign.rules)}"
        )
        knows = standing_with(character.fields, pair[1]).known
        facts = []
        if favour_die(mortal.value):
            facts.append(f"The player {'knows, and rolls the die' if knows else 'does not know yet'}.")
            if mortal.rival_favour:
                facts.append("A rival favours them too, which the rules forbid.")
        elif mortal.rival_favour:
            facts.append("A rival’s favour stops this at 12.")
        if mortal.oathbroken:
            facts.append("A broken promise gives disadvantage.")
        if mortal.pleaded_today:
            facts.append("Has pleaded today.")
        events = [
            _paragraph(
                f"{e.data['event']}: {e.data['story']}",
                game_sessions.when(campaign, e)
                + (" · dice " if e.data["faces"] else "")
                + " ".join(map(str, e.data["faces"])),
            )
            for e in standing.history(campaign, *pair)
        ]
        origin = (
            "They began the campaign with this standing."
            if mortal.value
            else "Nothing has drawn this god’s eye yet."
        )
        facts_html = _paragraph(" ".join(facts)) if facts else ""
        self.story.setHtml(facts_html + ("".join(events) or _paragraph(origin)))
        pledges = (
            _paragraph(p.text, f"{p.character.title} · {p.state.lower()} · {p.when}")
            for p in standing.pledges_to(campaign, pair[1])
        )
        self.register.setHtml("".join(pledges) or _paragraph("Nothing yet."))

    def _open(self, command_id: str) -> None:
        open_devotion(command_id, self, self.bridge, *(self.pair() or (None, None)))

    def _fill_values(self, menu: QMenu) -> None:
        if (index := QPersistentModelIndex(self.grid.currentIndex())).isValid():
            for value in (*range(HIGHEST, SCORNED - 1, -1), None):
                text = f"{value or ''} {band(value, self.campaign.rules)}".strip()
                add_item(menu, text, partial(self.model.setData, index, value))


def _paragraph(text: str, detail: str = "") -> str:
    small = f"<br>{coloured(escape(detail), 'muted', 12)}" if detail else ""
    return f'<p style="margin: 0 0 5px 0">{escape(text)}{small}</p>'
