"""A prepared encounter, with its Start button and its forecast."""

from fractions import Fraction
from functools import partial

from PySide6.QtGui import QHideEvent

from pantheon_desktop.campaign.play import combat
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import FIGHT_ID
from pantheon_desktop.rules.checks import OddsBar, Tone
from pantheon_desktop.rules.forecast import RUNS, TACTICS, Forecast, forecast
from pantheon_desktop.ui.core.odds_chart import BarChart
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, caption
from pantheon_desktop.ui.sheet.record_page import RecordPage
from pantheon_desktop.ui.tasks.process_task import ProcessTask
from pantheon_desktop.worker import send_progress

_TONES: dict[str, Tone] = {"Victory": "good", "Stalemate": "mixed", "Defeat": "hurt"}


class EncounterPage(RecordPage):
    """An encounter's page, which starts its fight or forecasts the outcome."""

    def add_actions(self) -> None:
        self._progress = Label(ink="muted")
        self.task = ProcessTask(self)
        self.task.progressed.connect(
            lambda done, total: self._progress.setText(f"Playing fight {done:,} of {total:,}…")
        )
        self.task.failed.connect(self._fail)
        self.forecast_button = Button(
            "Forecast", self._toggle_forecast, hint=f"Play this fight {RUNS:,} times"
        )
        start = Button("Start fight", partial(self._command, "start_encounter"), "primary")
        self.endings, self.lengths = BarChart("Outcome", 96), BarChart("Rounds", 96)
        self.falls = BarChart("Risk of falling", 96, to_certainty=True)
        self.results = Card()
        self.results.body.setSpacing(8)
        outcome = column(caption("Outcome"), self.endings)
        top = row(outcome, column(caption("Rounds that it lasts"), self.lengths), spacing=24)
        top.setStretch(0, 2)
        top.setStretch(1, 3)
        tactics = Label(
            f"From {RUNS:,} fights, with the party as it is now. {TACTICS}", "small", "muted", wrap=True
        )
        put(self.results.body, top, caption("Each hero’s risk of falling"), self.falls, tactics)
        put(
            self.scroll_area.body,
            row(start, self.forecast_button, self._progress, STRETCH, spacing=8),
            self.results,
        )

    def _stop(self) -> None:
        self.task.cancel()
        self._progress.clear()
        self.forecast_button.setText("Forecast")

    def _fail(self, message: str) -> None:
        self._stop()
        self.bridge.failed.emit(message)

    def _toggle_forecast(self) -> None:
        campaign = self.campaign
        if self.task.is_running:
            self._stop()
        elif cast := self.bridge.run(combat.forecast_combatants, campaign, self.binding.record.id):
            self.forecast_button.setText("Cancel")
            self.task.start(
                self._show_forecast,
                forecast,
                cast,
                campaign.system_id,
                campaign.rules.house_rules,
                progress=send_progress,
            )

    def _show_forecast(self, result: Forecast) -> None:
        self._stop()
        share = partial(Fraction, denominator=result.runs)
        self.endings.show_bars(
            [OddsBar(name, share(count), _TONES[name]) for name, count in result.endings.items()]
        )
        rounds = range(min(result.lengths), max(result.lengths) + 1)
        self.lengths.show_bars(
            [OddsBar(str(length), share(result.lengths.get(length, 0))) for length in rounds]
        )
        self.falls.show_bars([OddsBar(name, share(count), "hurt") for name, count in result.falls])
        self.results.show()

    def display(self, name: str) -> None:
        self._stop()
        self.results.hide()
        super().display(name)

    def refresh(self, changes: ChangeSet) -> None:
        if any(
            key.startswith("field:") for at, keys in changes.keys.items() if at != FIGHT_ID for key in keys
        ):
            self._stop()
            self.results.hide()  # It no longer describes this fight.
        super().refresh(changes)

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()
