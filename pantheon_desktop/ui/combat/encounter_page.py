"""A prepared encounter, with its Start button and its forecast."""

from fractions import Fraction
from functools import partial

from pantheon_desktop.rules.checks import OddsBar, Tone
from pantheon_desktop.rules.forecast import RUNS, TACTICS, Forecast
from pantheon_desktop.ui.common.encounter_forecast import EncounterForecast
from pantheon_desktop.ui.core.odds_chart import BarChart
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, caption
from pantheon_desktop.ui.sheet.record_page import RecordPage

_TONES: dict[str, Tone] = {"Victory": "good", "Stalemate": "mixed", "Defeat": "hurt"}


class EncounterPage(RecordPage):
    """An encounter's page, which starts its fight, and shows its forecast as it is built."""

    def add_actions(self) -> None:
        self.forecast = EncounterForecast(self.bridge)
        self.forecast.changed.connect(self._show_forecast)
        self.forecast_button = Button(
            "Forecast", self.forecast.play, hint=f"Play this fight {RUNS:,} times again"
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
        self.results.hide()
        put(self.scroll_area.body, row(start, self.forecast_button, STRETCH, spacing=8), self.forecast)

    def _add_body(self) -> None:
        put(self.foot, self.results)  # under the opponents, which must not move as it comes and goes
        super()._add_body()

    def update_own_parts(self) -> None:
        self.forecast.show_encounter(self.binding.record.id)

    def _show_forecast(self, result: Forecast | None) -> None:
        if result is None:
            self.results.hide()
            return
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
