"""Starting a game session, renumbering it, and correcting its log."""

from PySide6.QtWidgets import QCheckBox, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import attendance, game_sessions
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.records import rows_field
from pantheon_desktop.model.text import listed
from pantheon_desktop.ui.kit.checklist import Checklist
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.number_dialog import NumberDialog
from pantheon_desktop.ui.kit.steady_label import SteadyLabel
from pantheon_desktop.ui.kit.widgets import Button, Label, LineEdit, combo

USUAL_PARTY, MOST_ROWS = 6, 16


class StartDialog(Dialog):
    """Starts a game session, and asks who is present."""

    def __init__(self, parent: QWidget, campaign: Campaign, session_id: str | None) -> None:
        coming = campaign.record(session_id) if session_id else game_sessions.next_planned(campaign)
        super().__init__(parent, coming.title if coming else "A new game session", "Start")
        self._campaign, self._id = campaign, coming.id if coming else None
        heroes = attendance.present_first(campaign)
        party = [(hero.title, hero.id) for hero in heroes]
        before = [str(row.get("who")) for row in rows_field(coming.fields, "present")] if coming else []
        self.present = Checklist("Who is here", party, before or attendance.present(campaign))
        about = "From now on, rolls, fights, reveals and awards go into its log by themselves."
        self._unshared = {hero.id: hero.title for hero in heroes if not hero.shared}
        self._tick_all, self.unnamed = Button("", self._toggle_all, "link"), SteadyLabel(2, ink="gm")
        heading = row(Label("Who is here", "small", "muted"), STRETCH, self._tick_all)
        self.add(column(heading, self.present, spacing=2), Label(about, "small", "muted", wrap=True))
        if self._unshared:
            self.add(self.unnamed)
        if len(party) > USUAL_PARTY:
            self.present.setFixedHeight(self.present.sizeHintForRow(0) * min(len(party), MOST_ROWS) + 4)
        else:
            self._tick_all.hide()
        self.present.changed.connect(self._show_ticks)
        self._show_ticks()
        self.present.setFocus()

    def _toggle_all(self) -> None:
        self.present.set_all(not self.present.ticked())

    def _show_ticks(self) -> None:
        ticked = self.present.ticked()
        self._tick_all.setText("Untick all" if ticked else "Tick all")
        names = [self._unshared[key] for key in ticked if key in self._unshared]
        note = "Not shared, so the player screen and the players’ recap will not name them: {}."
        self.unnamed.show_text(note.format(listed(names, 3)) if names else "")

    def perform(self) -> None:
        game_sessions.start(self._campaign, self._id, self.present.ticked())


class RenumberDialog(NumberDialog):
    """Gives a game session another number."""

    def __init__(self, parent: QWidget, campaign: Campaign, session_id: str) -> None:
        session = campaign.record(session_id)
        label = "New number. Any that are in the way move up by one."
        super().__init__(
            parent,
            session.title,
            label,
            game_sessions.number(session),
            0,
            lambda new: game_sessions.renumber(campaign, session_id, new),
        )


class LogEntryDialog(Dialog):
    """Adds an entry to a game session's log, or corrects or removes one."""

    def __init__(self, parent: QWidget, campaign: Campaign, session_id: str, entry: LogEntry | None) -> None:
        super().__init__(parent, "Correct the log" if entry else "Add to the log", "Save", 600)
        self._campaign, self._entry = campaign, entry
        self.text = LineEdit("What happened", "What happened")
        self.shared = deliberate(QCheckBox("Players know this, so their recap may say it in these words"))
        self.game_session = combo(
            "Game session", ((s.title, s.id) for s in campaign.read.summaries(["session"])), session_id
        )
        self.add(self.text, self.shared, labelled("In", self.game_session))
        if entry:
            self.text.setText(entry.text)
            self.shared.setChecked(entry.shared)
            if entry.data.get("public", entry.text) != entry.text:
                # The GM's wording may hold more than the players' did, so a new one must be shared afresh.
                self.shared.setText("Players know this")
                self.text.textEdited.connect(self._reworded)
            self.buttons.insertWidget(
                0, Button("Strike it out", lambda: self.finish_with(lambda: self._write("")))
            )

    def _reworded(self) -> None:
        self.text.textEdited.disconnect(self._reworded)
        self.shared.setChecked(False)

    def _write(self, text: str) -> None:
        game_sessions.write_entry(
            self._campaign, self.game_session.currentData(), text, self.shared.isChecked(), self._entry
        )

    def perform(self) -> None:
        if not self.text.text().strip():
            raise UserError("Say what happened.")
        self._write(self.text.text())
