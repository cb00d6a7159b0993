"""The small dialogs of a fight."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QSpinBox, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import combat
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import int_field, is_id
from pantheon_desktop.model.sheets import Field, sheet_for
from pantheon_desktop.model.text import fold
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import holder, row
from pantheon_desktop.ui.kit.steady_label import SteadyLabel
from pantheon_desktop.ui.kit.widgets import Label, combo, spin
from pantheon_desktop.ui.sheet.line import ValueEdit

_WHERE_LISTED = "Press Down for the list, or type any name. The player screen shows only those on the list."


class _NameEdit(ValueEdit):
    """A name box that marks the best match, so that half a name and Enter are not taken for a new one."""

    def _is_known(self, name: str) -> bool:
        if self.field.refers:
            return bool(self.campaign.read.named(name))
        return fold(name) in map(fold, self.field.choices)

    def _suggestions(self, typed: str) -> list[tuple[str, str]]:
        """Return the matches and then the name as typed, for an Orc who is not Orcus."""
        found, name = super()._suggestions(typed), typed.strip()
        if found and name and not self._is_known(name):
            return [*found, (name, name)]
        return found

    def suggest(self, typed: str = "") -> None:
        super().suggest(typed)
        if typed.strip() and not self._is_known(typed.strip()):
            self._list.highlight_first()


class ConditionDialog(Dialog):
    """Gives a combatant a condition, for some turns or until it is removed."""

    def __init__(self, parent: QWidget, campaign: Campaign, who: Combatant) -> None:
        super().__init__(parent, f"A condition for {who.name}", "Add", 380)
        self._campaign, self._who = campaign, who
        self._listed = {fold(condition.name): condition for condition in campaign.system.listed_conditions()}
        usual = tuple(condition.name for condition in self._listed.values())
        self.name = _NameEdit(
            campaign, Field("condition", "choice", choices=usual, hint=", ".join(usual[:3]) + "…")
        )
        self.turns = spin("Turns", 0, 99, 0)
        self.turns.setSpecialValueText("Until removed")
        self.add(
            row(
                labelled("Condition", self.name),
                labelled("For how many of their turns", self.turns),
                spacing=12,
            )
        )
        self.effect = SteadyLabel(3, ink="muted")
        if any(condition.effect for condition in self._listed.values()):
            self.add(self.effect)
            self.name.textChanged.connect(self._describe)
            self._describe("")
        self.name.setFocus()

    def _describe(self, name: str) -> None:
        condition = self._listed.get(fold(name.strip()))
        if condition and condition.turns:
            self.turns.setValue(condition.turns)
        is_immune = self._campaign.system.resists_condition(self._who, name)
        warning = f"{self._who.name}’s sheet says that they are immune to this. " if is_immune else ""
        self.effect.set_ink("hurt" if is_immune else "muted")
        self.effect.show_text(warning + (condition.effect if condition else _WHERE_LISTED))

    def perform(self) -> None:
        name, turns = self.name.parsed(), self.turns.value() or None
        if not name:
            raise UserError("Name the condition.")
        combat.add_condition(self._campaign, self._who.key, name, turns)


class AddCombatantDialog(Dialog):
    """Adds a record, or a stranger with no sheet, to the fight."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Add to the fight", "Add")
        self._campaign = campaign
        who = Field(
            "who", "reference", kinds=("character", "creature"), hint="A name from the campaign, or a new one"
        )
        self.who = _NameEdit(campaign, who)
        self.count = spin("How many", 1, combat.MAX_COMBATANTS, 1)
        self.side = combo(
            "Side", (("Their usual side", None), ("Against the party", "foes"), ("With the party", "party"))
        )
        self.hidden = deliberate(QCheckBox("Hidden from players"))
        sheet, system = sheet_for("creature", campaign.system_id), campaign.system
        usual = system.read(sheet.defaults(), "creature").fields
        self.figures: dict[str, QSpinBox | QCheckBox] = {}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(Label("A stranger, with no sheet", "caption", "muted"), 0, 0, 1, 3)
        quick = [sheet.fields[key] for key in system.quick_fields]
        if (defence := campaign.sheet_for("creature").defence) and defence.type == "number":
            quick.append(defence)
            usual[defence.key] = defence.default or 10
        for at, field in enumerate(quick):
            figure = (
                QCheckBox(field.title)
                if field.type == "flag"
                else spin(field.title, field.min or 0, 9999, int_field(usual, field.key))
            )
            self.figures[field.key] = figure
            grid.addLayout(
                row(figure) if field.type == "flag" else labelled(field.title, figure), 1 + at // 3, at % 3
            )
        self._stranger = holder(grid)
        numbers = row(labelled("How many", self.count), labelled("Side", self.side), spacing=12)
        self.add(labelled("Who", self.who), numbers, self.hidden, self._stranger)
        self.who.textChanged.connect(lambda text: self._stranger.setEnabled(not campaign.read.named(text)))
        self.who.setFocus()

    def perform(self) -> None:
        who, count, hidden, side = (
            self.who.parsed(),
            self.count.value(),
            self.hidden.isChecked(),
            self.side.currentData(),
        )
        if not who:
            raise UserError("Say who joins the fight.")
        if is_id(who):
            combat.add_record(self._campaign, who, RandomDice(), count, hidden, side)
            return
        fields = {
            key: box.isChecked() if isinstance(box, QCheckBox) else box.value()
            for key, box in self.figures.items()
        }
        combat.add_without_record(self._campaign, who, fields, RandomDice(), count, hidden, side or "foes")
