"""How an encounter will tend to go, kept up to date: as one word, or as a line that also tunes it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.play import combat, tuning
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.difficulty import AIMS, DEADLY, difficulty, nearest, summary
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.rules.forecast import Forecast, forecast
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.widgets import Button, Label, plain_tooltip, timer
from pantheon_desktop.ui.tasks.process_task import ProcessTask

SETTLE_MS = 400  # so that a run of edits starts one process


class _Forecaster(QWidget):
    """Plays an encounter in another process whenever it, its foes or the party change, but not as they fight."""

    def __init__(self, bridge: CampaignBridge) -> None:
        super().__init__()
        self._bridge, self._campaign = bridge, bridge.campaign
        self._encounter_id = ""
        self._played: object = None  # who the forecast on show is of
        self._foes: object = None  # the encounter's own fields, when it was played
        self.task = ProcessTask(self)
        self.task.failed.connect(self._say)
        self._timer = timer(self, SETTLE_MS, self._play_if_changed)

    def show_encounter(self, encounter_id: str) -> None:
        """Show this encounter, or look again at the same one."""
        if encounter_id != self._encounter_id:
            self._encounter_id, self._played = encounter_id, None
            self._say("Playing the fight…")
        if self.isVisible():
            self._timer.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()
        if self.task.is_running:
            self.task.cancel()
            self._played = None

    def play(self) -> None:
        """Play the fight again now, even if nothing has changed."""
        self._played = None
        self._play_if_changed()

    def _play_if_changed(self) -> None:
        self._timer.stop()
        campaign = self._campaign
        try:
            encounter = campaign.record(self._encounter_id)
            if self._played and encounter.fields == self._foes and combat.load(campaign).fight.round:
                return  # Every blow changes a sheet.
            cast, self._foes = combat.forecast_combatants(campaign, encounter), encounter.fields
        except UserError as error:
            self._played = None
            self._say(str(error))
            return
        if (state := self._state(cast)) != self._played:
            self._played = state
            self._say("Playing the fight…")
            self.task.start(self._show, forecast, cast, campaign.system_id, campaign.rules.house_rules)

    def _state(self, cast: list[Combatant]) -> object:
        return [(c.name, c.count, c.fields) for c in cast], self._campaign.rules.house_rules

    def _say(self, words: str) -> None:
        """Drop the forecast. `words` say why there is none."""
        self.task.cancel()

    def _show(self, result: Forecast) -> None:
        raise NotImplementedError


class DifficultyWord(_Forecaster):
    """Easy, Fair or Deadly, with the odds in its tooltip. It is blank while there is no forecast."""

    def __init__(self, bridge: CampaignBridge) -> None:
        super().__init__(bridge)
        self.word = Label(role="strong")
        self.setLayout(row(self.word))

    def _say(self, words: str) -> None:
        super()._say(words)
        self.word.clear()
        self.word.setToolTip("")

    def _show(self, result: Forecast) -> None:
        self.word.setText(level := difficulty(result))
        self.word.set_ink("hurt" if level == DEADLY else "muted")
        self.word.setToolTip(plain_tooltip(summary(result)))


class EncounterForecast(_Forecaster):
    """The forecast as a sentence, above the buttons that tune the encounter."""

    changed = Signal(object)  # a Forecast, or None while there is none

    def __init__(self, bridge: CampaignBridge) -> None:
        super().__init__(bridge)
        self._wanted = ""
        self.verdict, self.note = Label(role="strong", wrap=True), Label(role="small", ink="muted", wrap=True)
        self.note.hide()
        buttons = [
            Button(level, partial(self.tune, level), hint=f"Make this fight {level.lower()}")
            for level in AIMS
        ]
        tuner = row(Label("Make it", ink="muted"), *buttons, STRETCH, spacing=6)
        self.setLayout(column(self.verdict, tuner, self.note, spacing=4))

    def show_encounter(self, encounter_id: str) -> None:
        if encounter_id != self._encounter_id:
            self._wanted = ""
            self.note.hide()
        super().show_encounter(encounter_id)

    def _say(self, words: str) -> None:
        super()._say(words)
        self.verdict.setText(words)
        self.changed.emit(None)

    def _show(self, result: Forecast) -> None:
        self.verdict.setText(summary(result))
        if self._wanted and difficulty(result) != self._wanted:
            advice = "Add stronger opponents." if self._wanted == DEADLY else "Try other opponents."
            self.note.set_text_or_hide(f"{self.note.text()} This is as near as it comes. {advice}".strip())
        self._wanted = ""
        self.changed.emit(result)

    def tune(self, wanted: str) -> None:
        campaign = self._campaign
        if versions := self._bridge.run(tuning.versions, campaign, self._encounter_id):
            self._timer.stop()
            self._played = self._state(
                combat.forecast_combatants(campaign, campaign.record(self._encounter_id))
            )
            self._say(f"Making it {wanted.lower()}…")
            casts = [version.combatants for version in versions]
            done = partial(self._apply, versions, wanted)
            self.task.start(done, nearest, casts, wanted, campaign.system_id, campaign.rules.house_rules)

    def _apply(self, versions: list[tuning.Version], wanted: str, at: int) -> None:
        if self._is_unchanged():
            note = self._bridge.run(tuning.apply, self._campaign, self._encounter_id, versions[at], wanted)
            self.note.set_text_or_hide(note or "")
            self._wanted = wanted
        self.play()

    def _is_unchanged(self) -> bool:
        """Tell whether the fight is still the one that was tuned. The GM may have edited it meanwhile."""
        try:
            cast = combat.forecast_combatants(self._campaign, self._campaign.record(self._encounter_id))
        except UserError:
            return False
        return self._state(cast) == self._played
