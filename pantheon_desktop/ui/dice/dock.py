"""The dice dock: one line takes a result, real dice or dice notation, and Enter settles the roll."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from pantheon_desktop.campaign.play import rolls
from pantheon_desktop.campaign.play.rolls import FreeRoll, LoadedRoll, Request, SheetRoll
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import CAMPAIGN_SCOPE, FIGHT_SCOPE, ChangeSet
from pantheon_desktop.model.purposes import HOSTILE, Purpose
from pantheon_desktop.model.text import listed
from pantheon_desktop.rules.checks import OddsBar, Options, Outcome, UnreadyCheck
from pantheon_desktop.rules.fight import Move, Referee
from pantheon_desktop.rules.fight_state import STAND_IN, Combatant
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.odds_chart import BarChart, summary
from pantheon_desktop.ui.core.undo import HasUndoScope
from pantheon_desktop.ui.dice import fight_moves, typed_rolls
from pantheon_desktop.ui.dice.hero_points import HeroPointsButton
from pantheon_desktop.ui.dice.widgets import OptionsRow, ResultView
from pantheon_desktop.ui.kit.dock_heading import DockHeading
from pantheon_desktop.ui.kit.layouts import column, holder, keep_room, row
from pantheon_desktop.ui.kit.steady_label import SteadyLabel
from pantheon_desktop.ui.kit.widgets import Button, LineEdit

CHART_NEEDS = 540  # pixels of window, beyond what the combatants take, before the chart unfolds by itself


class SettledRoll(Struct, frozen=True):
    """The last roll that was applied, kept so that a hero point can still change it."""

    loaded: LoadedRoll
    outcome: Outcome
    spent: tuple[str, ...]  # the reason for each hero point
    edits: tuple[int, ...]  # the roll, and each time that a point changed it


class DiceDock(QWidget, HasUndoScope):
    """The dock that shows the loaded roll, its odds and its result."""

    aimed = Signal(object)  # the key of whom the roll would harm, or None
    resized = Signal()

    def __init__(self, bridge: CampaignBridge) -> None:
        super().__init__()
        self._bridge, self._campaign = bridge, bridge.campaign
        self.loaded: LoadedRoll | None = None
        self.last: SettledRoll | None = None
        self._referee: Referee | None = None
        self._rerolling = False
        self._is_refused = False  # what is in the box did not suit the roll
        self._total_to_confirm: int | None = None  # a called total that a second Enter confirms
        self._unfolded: bool | None = None
        self._hit_to_save_against: Move | None = None
        self.heading = DockHeading("Dice")
        self.explanation = SteadyLabel(2, ink="muted")
        self._options_slot = column()
        self.chart = BarChart("Odds")
        self.odds = Button("", self._toggle_chart, "link", "Show or fold the chart of odds")
        self.odds.arrow = "down"
        self.entry = LineEdit("Result, real dice or dice notation")
        self.real_dice = Button("Dice", hint="Read a single number as a die, not as the result")
        self.real_dice.setCheckable(True)
        self.result, self.effect = ResultView(), SteadyLabel(2)
        self.points = HeroPointsButton(bridge)
        self.points.reroll_wanted.connect(self._reroll)
        self.points.boost_wanted.connect(self._boost)
        entering = row(self.entry, self.real_dice, Button("Roll", self.submit, "primary"), spacing=4)
        # From the first roll on, each part keeps its room whether or not it has anything to show.
        self._details = holder(
            column(self.odds, self.chart, row(self.result, self.points), self.effect, spacing=2)
        )
        self._details.hide()
        keep_room(self.odds)
        self.setLayout(
            column(
                entering, self._options_slot, self.explanation, self._details, spacing=3, margins=(8, 0, 8, 2)
            )
        )
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.entry.returnPressed.connect(self.submit)
        self.entry.textEdited.connect(self._preview)
        self.real_dice.toggled.connect(lambda _: self._display())
        bridge.roll_wanted.connect(self._load_and_focus)
        bridge.changed.connect(self._refresh)
        self._show_last("")

    @cached_property
    def options(self) -> OptionsRow:
        options = OptionsRow()
        options.changed.connect(self._options_changed)
        options.aim_chosen.connect(self._aim)
        options.hide()
        keep_room(options)
        self._options_slot.addWidget(options)
        return options

    @property
    def undo_scope(self) -> str:
        in_fight = self.last.loaded if self.last else self.loaded
        return FIGHT_SCOPE if in_fight and isinstance(in_fight.request, Move) else CAMPAIGN_SCOPE

    @property
    def acting_hero(self) -> str | None:
        """The id of the hero whose move in the fight is loaded, if there is one."""
        loaded = self.loaded
        if loaded and isinstance(loaded.request, Move) and loaded.actor and loaded.actor.side == "party":
            return loaded.own_record
        return None

    @property
    def move_for_several(self) -> Move | None:
        loaded = self.loaded
        if self._hit_to_save_against:
            return self._hit_to_save_against
        if not (loaded and isinstance(loaded.request, Move) and loaded.actor and loaded.action):
            return None
        is_amount = loaded.action.purpose in ("damage", "care") and not loaded.actor.landed
        return loaded.request if is_amount else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def _load_and_focus(self, request: Request) -> None:
        if isinstance(request, SheetRoll) and self._referee:
            request = self._referee.move_from_sheet(request.record, request.action) or request
        self.load(request)
        if self.last and isinstance(last := self.last.loaded.request, SheetRoll) and last != request:
            self._show_last(f"The last roll: {self.last.loaded.title}")  # The heading now names another.
        self.entry.clear()
        self.entry.setFocus()
        if self.move_for_several and self.loaded and self.loaded.action and self.loaded.action.save:
            self._bridge.command_wanted.emit("harm_several")

    def load(self, request: Request | None, options: Options | None = None) -> None:
        """Make this the roll that Enter settles, or unload the roll if given None."""
        if self._is_refused and request != (self.loaded.request if self.loaded else None):
            self.entry.clear()  # The next dice would otherwise be typed on to the end of these.
            self._show_last("")
        elif self._total_to_confirm is not None:
            self._show_last("")
        self._rerolling, self._total_to_confirm = False, None
        try:
            self.loaded = rolls.load(self._campaign, request, options) if request else None
        except UserError as error:
            self.loaded = None
            self._show_error(error)
        self._display()

    def follow_fight(self, referee: Referee, turn_moved: bool) -> None:
        """Keep the roll that is due loaded, unless the GM has picked another for this turn."""
        self._referee = referee
        loaded, due = self.loaded, referee.due_move()
        request = loaded.request if loaded else None
        if turn_moved and isinstance(request, Move):
            self.entry.clear()  # What was typed for one roll must not settle the next.
        if (
            isinstance(request, Move)
            and loaded
            and not turn_moved
            and not referee.owing_test()
            and referee.allows(request)
        ):
            actor = referee.fight.find(request.actor)
            same_aid = actor and loaded.actor and actor.fields.get("aid") == loaded.actor.fields.get("aid")
            self.load(request, loaded.options if same_aid else None)
        elif due or not request or isinstance(request, Move):
            self.load(due)

    def point_at(self, combatant: Combatant) -> None:
        """Aim the roll at a combatant if it can be.

        Otherwise, where the table picks the order, load their move.
        """
        referee, loaded = self._referee, self.loaded
        if referee is None:
            return
        purpose = loaded.action.purpose if loaded and loaded.action else "test"
        if loaded and any(
            p == purpose and who and who.key == combatant.key
            for p, who in fight_moves.aims(self._referee, loaded)
        ):
            self._aim(purpose, combatant.key)
        elif not referee.system.has_initiative and referee.can_act(combatant):
            self._load_and_focus(referee.usual_move(combatant))

    def _aim(self, purpose: Purpose, target: int | None) -> None:
        if self.loaded and isinstance(self.loaded.request, Move):
            self.load(replace(self.loaded.request, purpose=purpose, target=target), self.loaded.options)
            self.entry.setFocus()

    def _options_changed(self) -> None:
        if self.loaded:
            self.load(self.loaded.request, self.options.options())

    def _refresh(self, changes: ChangeSet) -> None:
        if self.last and changes.edit != self.last.edits[-1]:
            self.last = None
            self._show_last("")
        if self.loaded and isinstance(self.loaded.request, SheetRoll):
            alive = self._campaign.read.summary(self.loaded.request.record)
            options = (
                None
                if "field:aid" in changes.keys.get(self.loaded.request.record, ())
                else self.loaded.options
            )
            self.load(self.loaded.request if alive else None, options)

    def _display(self, shown: LoadedRoll | None = None) -> None:
        loaded = shown or (self.last.loaded if self.last and self._rerolling else self.loaded)
        hostile = loaded and loaded.action and loaded.action.purpose in HOSTILE
        self.aimed.emit(loaded.target.key if loaded and loaded.target and hostile else None)
        self.real_dice.setEnabled(bool(loaded))
        if loaded is None:
            self.heading.show_text("Dice")
            self.explanation.set_ink("muted")
            self.explanation.show_text("Click a skill or a weapon on a sheet, or type dice such as 2d6+1.")
            self.entry.setPlaceholderText("2d6+1")
            self._show_odds([])
            if self._options_slot.count():  # The row is not made until it is needed.
                self.options.hide()
            return
        check = loaded.check
        self._details.show()
        is_free = isinstance(loaded.request, FreeRoll)  # Its title is its dice, and says all.
        self.heading.show_text(f"Dice · {loaded.title}", "" if is_free else check.dice_label)
        best = rolls.rivals_for_the_roll(self._campaign, loaded)
        stand_in = next((who for who in (loaded.actor, loaded.target) if who and who.stand_in), None)
        self.explanation.show_text(
            ("" if is_free else check.explanation())
            + (f". If anyone could try, it falls to {listed(best, last='or')}." if best else "")
            + (f"\n{STAND_IN.format(stand_in.name)}" if stand_in else "")
            + (f"\n{check.about}" if check.about and not stand_in else "")
        )
        self.options.display(loaded, fight_moves.aims(self._referee, loaded))
        asked = "Real dice" if self.real_dice.isChecked() else check.prompt
        prefix = "Reroll: " if self._rerolling else ""
        self.entry.setPlaceholderText(f"{prefix}{asked}, or Enter to roll")
        self.explanation.set_ink("hurt" if isinstance(check, UnreadyCheck) else "muted")
        try:
            bars = check.odds()
        except UserError:
            bars = []
        self._show_odds(bars)

    def _show_odds(self, bars: list[OddsBar]) -> None:
        crowd = len(self._referee.fight.combatants) if self._referee else 0
        roomy = self.window().height() >= CHART_NEEDS + 26 * crowd
        unfolded = roomy if self._unfolded is None else self._unfolded
        self.chart.show_bars(bars)
        self.chart.setVisible(unfolded)
        self.odds.setVisible(bool(bars))
        self.odds.arrow = "up" if unfolded else "down"
        self.odds.setText(summary(bars))
        self.odds.update()

    def _toggle_chart(self) -> None:
        self._unfolded = self.chart.isHidden()
        self._display()

    def _expression(self) -> str:
        return typed_rolls.notation_in(self.entry.text().strip(), has_roll=bool(self.loaded))

    def _preview(self) -> None:
        try:
            self._display(
                rolls.load(self._campaign, FreeRoll(text)) if (text := self._expression()) else None
            )
        except UserError:
            self._display()  # It may be only half typed.

    def submit(self) -> None:
        if not self._bridge.flush():
            return
        try:
            self._submit(self.entry.text().strip())
        except UserError as error:
            self._show_error(error)
            self._is_refused = True
            self.entry.selectAll()
        self.entry.setFocus()

    def _submit(self, text: str) -> None:
        if expression := self._expression():
            self.load((loaded := rolls.load(self._campaign, FreeRoll(expression))).request)
            text = ""
        elif self.last and self._rerolling:
            loaded = self.last.loaded
        elif self.loaded:
            loaded = self.loaded
        else:
            raise UserError("Type some dice first, such as 2d6+1.")
        outcome, total = typed_rolls.read_outcome(loaded.check, text, self.real_dice.isChecked())
        if (
            total is not None
            and total != self._total_to_confirm
            and (doubt := typed_rolls.doubt_about(loaded, total))
        ):
            self._total_to_confirm = total
            raise UserError(f"{doubt} Nothing has happened yet. Press Enter again to use {total} anyway.")
        self._settle(loaded, outcome, "Rerolled" if self._rerolling else "")

    def _settle(self, loaded: LoadedRoll, outcome: Outcome, point_reason: str) -> None:
        last, campaign = self.last, self._campaign
        spent, earlier = (
            ((*last.spent, f"{point_reason} {loaded.check.title}"), last.edits)
            if last and point_reason
            else ((), ())
        )
        message = rolls.settle(campaign, loaded, outcome, spent, earlier)
        self.last = SettledRoll(loaded, outcome, spent, (*earlier, campaign.journal.position()))
        self.entry.clear()
        due = self._referee.due_move() if self._referee else None
        self.load(due or (None if isinstance(loaded.request, Move) else loaded.request))
        if isinstance(loaded.request, Move):
            message = fight_moves.with_next_step(message, loaded, outcome, self.loaded)
        self._show_last(message)
        if point_reason and loaded.own_record:
            self.points.ask_for_the_end(loaded.own_record)
        if hit := fight_moves.save_after_hit(self._referee, loaded, outcome):
            self._hit_to_save_against = hit
            self._bridge.command_wanted.emit("harm_several")
            self._hit_to_save_against = None

    def _show_last(self, message: str) -> None:
        last, self._is_refused = self.last, False
        self.result.show_outcome(last.outcome if last else None)
        self.points.show_for(last.loaded if last else None)
        self.effect.set_ink("text")
        self.effect.show_text(message)

    def _show_error(self, error: UserError) -> None:
        self.effect.set_ink("hurt")
        self.effect.show_text(str(error))
        self._details.show()

    def _reroll(self) -> None:
        if self.last:
            self._rerolling = True
            self._display()
            self.entry.setFocus()

    def _boost(self, reason: str) -> None:
        if self.last and (system := self.last.loaded.system):
            self._bridge.run(self._settle, self.last.loaded, system.boost(self.last.outcome), reason)
