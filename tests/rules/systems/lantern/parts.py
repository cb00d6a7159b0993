"""Roll a d8 and add Nerve. A blow that reaches the target burns one of the other's Wick."""

from fractions import Fraction

from pantheon_desktop.dice.sources import pick
from pantheon_desktop.model.records import int_field
from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.checks import Check, OddsBar, Outcome
from pantheon_desktop.rules.contract import Badge, Crib, Harm, SheetReading, Status, System
from pantheon_desktop.rules.creation import Creator, StepReview
from pantheon_desktop.rules.odds_commands import OddsCommand, OddsParameter
from pantheon_desktop.rules.print_matter import (
    NumberBoxes,
    OddsTable,
    PrintMatter,
    TickList,
    Worksheet,
    WorksheetStep,
)
from pantheon_desktop.rules.rulebook import Rulebook

FULL_WICK = 3


def chance(score, rules):
    return Fraction(sum(score + face >= rules.number("lantern.target") for face in range(1, 9)), 8)


def wick(fields):
    return int_field(fields, "wick", FULL_WICK)


class NerveCheck(Check):
    title, prompt = "Nerve", "Total"

    def __init__(self, terms, rules):
        self.terms, self.rules = terms, rules
        self.score = sum(value for _, value in terms)
        self.dice_label = f"{self.score} + d8"

    def odds(self):
        bright = chance(self.score, self.rules)
        return [OddsBar("Dim", 1 - bright, "hurt"), OddsBar("Bright", bright)]

    def roll(self, dice):
        face = dice.roll(8)
        return self.announced(self.score + face, (face,))

    def announced(self, result, faces=()):
        if result >= self.rules.number("lantern.target"):
            return Outcome(result, "Bright", "good", faces)
        return Outcome(result, "Dim", "hurt", faces)


class Lantern(System):
    id = "lantern"
    options = ("modifier",)
    quick_fields = ("nerve", "wick")
    crib = Crib("Nerve + d8", (("Low", "Dim", "the dark gains"), ("High", "Bright", "burn a wick")))

    def read(self, fields, kind):
        return SheetReading(dict(fields), badges=[Badge("Snuffed", "hurt")] if wick(fields) <= 0 else [])

    def actions(self, fields):
        return [Action("nerve", "Nerve", "attack")]

    def check(self, actor, action, target, options):
        terms = [("Nerve", int_field(actor.fields, "nerve")), ("modifier", options.modifier)]
        return NerveCheck(terms, self.rules)

    def settle(self, fight, actor, action, target, outcome):
        return self.harm(target, "burn", 1) if target and outcome.tone == "good" else ""

    def initiative(self, fields, dice):
        return dice.roll(8)

    def is_out(self, combatant):
        return wick(combatant.fields) <= 0

    def status(self, combatant):
        return Status([], (wick(combatant.fields), FULL_WICK))

    def harms(self, combatant):
        return [Harm("burn", "Burn", True)]

    def harm(self, combatant, key, amount):
        combatant.fields["wick"] = max(wick(combatant.fields) - amount, 0)
        return f"{combatant.name} guttered"

    def rest(self, fields, long):
        return {"wick": FULL_WICK}

    def smite(self, fields, severity):
        return {"wick": max(wick(fields) - severity, 0)}


class LanternCreator(Creator):
    steps = ("calling", "nerve", "name")

    def roll(self, step, draft, dice):
        if step == "calling":
            return {step: pick(dice, self.rules.rows("lantern.callings"))["name"]}
        if step == "nerve":
            return {step: 1 + dice.roll(2)}
        return super().roll(step, draft, dice)

    def review(self, step, draft):
        return super().review(step, draft) if step == "name" else StepReview(step in draft)

    def finish(self, draft):
        return {key: draft[key] for key in ("player", "calling", "nerve") if key in draft}


class LanternPrintMatter(PrintMatter):
    motif = "girder"
    primer_rules = ("Holding your nerve",)
    screen_topics = ("Rolling",)

    def worksheet(self, gods):
        callings = TickList([("", row["name"], "") for row in self.rules.rows("lantern.callings")])
        nerve = WorksheetStep("2 · Nerve", ["Roll a d2 and add 1.", NumberBoxes(["Nerve"])], 3)
        return Worksheet("Making a lamplighter", [[WorksheetStep("1 · Calling", [callings], 3), nerve]])

    def odds(self):
        return [
            OddsTable(
                "Burning bright", "Nerve", range(4), {"Bright": [chance(n, self.rules) for n in range(4)]}
            )
        ]


ODDS_COMMAND = OddsCommand(
    "nerve",
    "Of a Lantern roll.",
    (OddsParameter("score"),),
    lambda score: {"bright": chance(score, Rulebook())},
)
