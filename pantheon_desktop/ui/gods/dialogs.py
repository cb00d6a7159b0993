"""Ceremonies, acts, promises, pleas and wrath."""

from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from pantheon_desktop.campaign.play import attendance, devotions, standing
from pantheon_desktop.campaign.play.devotions import DevotionReport
from pantheon_desktop.dice.odds import procedure_odds
from pantheon_desktop.dice.sources import Dice, dice_needed
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import is_id, rows_field, words_field
from pantheon_desktop.model.standings import AMENDED, BROKEN, KEPT, KEPT_LATE, OPEN
from pantheon_desktop.model.text import listed
from pantheon_desktop.rules.checks import OddsBar, Tone
from pantheon_desktop.rules.divine import procedures
from pantheon_desktop.rules.divine.ceremony import Ceremony, house_cap
from pantheon_desktop.rules.divine.odds import aid_chance
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.core.odds_chart import percent
from pantheon_desktop.ui.gods.base_dialog import DevotionDialog, Opener
from pantheon_desktop.ui.kit.checklist import Checklist
from pantheon_desktop.ui.kit.dialog import labelled
from pantheon_desktop.ui.kit.dice_boxes import DiceBoxes
from pantheon_desktop.ui.kit.layouts import STRETCH, holder, put, row
from pantheon_desktop.ui.kit.menus import add_item
from pantheon_desktop.ui.kit.widgets import Button, Label, LineEdit, combo, escape_mnemonics, refill, spin


class WrathDialog(DevotionDialog):
    """Rolls a god's wrath on a character."""

    title = "Wrath"

    def build(self) -> None:
        self.heinous = spin("How heinous", 0, 6, 0)
        self.heinous.setPrefix("−")
        self.to_sheet = QCheckBox("Put any harm and lasting mark on the sheet")
        self.to_sheet.setChecked(True)
        put(self.fields, row(Label("For a heinous offence"), self.heinous, STRETCH), self.to_sheet)
        self.watch(self.heinous.valueChanged)

    def preview(self) -> None:
        odds = procedure_odds(
            lambda dice: procedures.wrath(self.heinous.value(), self.campaign.rules, dice)[1].get(
                "harm", "None"
            )
        )
        tones: tuple[Tone, ...] = ("plain", "mixed", "hurt", "hurt")
        self.status.setText("2d6 on the wrath table. The odds of harm:")
        self.chart.show_bars(
            [
                OddsBar(harm, odds.get(harm, Fraction()), tone)
                for harm, tone in zip(procedures.SEVERITIES, tones, strict=True)
            ]
        )

    def carry_out(self, dice: Dice) -> DevotionReport:
        return devotions.wrath(
            self.campaign,
            self.character_id,
            self.deity_id,
            self.heinous.value(),
            self.to_sheet.isChecked(),
            dice,
        )


class _DialogOfferingWrath(DevotionDialog):
    """A divine dialog whose outcome may call for a wrath roll."""

    def offer_more(self, report: DevotionReport) -> None:
        if report.wrath_on:
            self.offer("Roll the wrath…", WrathDialog, self.deity_id)


class CeremonyDialog(DevotionDialog):
    """Holds a ceremony, at which each attendee rolls for standing."""

    title = "A ceremony"
    who_label = "Show the odds for"

    def build(self) -> None:
        party = attendance.present(self.campaign)
        self.attendees = Checklist("Attendees", self.people, [*party, self.character_id])
        self.house = combo("House", ())
        self.attendees.setFixedHeight(90)
        self.worshippers, self.offerings = (
            spin("Worshippers", 0, 10**7, 10),
            spin("Silver offered", 0, 10**9, 100),
        )
        self.priest = spin("Priest’s Charisma", 3, 30, 13)
        self.advice = Label(wrap=True)
        figures = (self.worshippers, self.offerings, self.priest)
        pillars = row(*(labelled(box.accessibleName(), box) for box in figures), spacing=8)
        put(
            self.fields,
            labelled("Who attends", self.attendees),
            self.house,
            pillars,
            self.advice,
        )
        self.throws = DiceBoxes()
        self.replace_dice(
            holder(
                labelled("Real dice: Enter goes to the next, and an empty box is rolled for you", self.throws)
            )
        )
        self.watch(self.attendees.changed, self.house.activated, *(box.valueChanged for box in figures))

    def god_changed(self) -> None:
        ids = (row.get("place") for row in rows_field(self.deity.fields, "houses"))
        places = [
            self.campaign.record(place) for place in ids if is_id(place) and self.campaign.read.summary(place)
        ]
        sizes = [row["name"] for row in self.campaign.rules.rows("divine.tiers")]
        own = [
            (f"{p.title} ({p.fields['house'].lower()})", p.fields["house"])
            for p in places
            if p.fields.get("house") in sizes
        ]
        refill(self.house, [*own, *((f"Any {size.lower()}", size) for size in sizes)])

    def _ceremony(self) -> Ceremony:
        return Ceremony(
            self.house.currentData(), self.worshippers.value(), self.offerings.value(), self.priest.value()
        )

    def preview(self) -> None:
        ceremony, rules, mortal = self._ceremony(), self.campaign.rules, self.mortal()
        self.advice.setText(ceremony.advice(rules))
        again = devotions.has_worshipped(self.campaign, self.character_id, self.deity_id)
        cleric = {"no": "", "other": "a cleric rolls 3d6", "patron": "its own cleric keeps three of 4d6"}[
            mortal.cleric
        ]
        roll = partial(procedures.worship, mortal, ceremony.modifier(rules), house_cap(ceremony.house, rules))
        self.show_odds(roll, "has already worshipped today, so will not roll" if again else cleric)
        self.throws.show_boxes(
            (
                who,
                self.campaign.name_of(who),
                dice_needed(partial(procedures.worship, self.mortal(who), 0, 0)),
            )
            for who in self.attendees.ticked()
            if not devotions.has_worshipped(self.campaign, who, self.deity_id)
        )

    def carry_out(self, dice: Dice) -> DevotionReport:
        if not self.attendees.ticked():
            raise UserError("Tick who attends.")
        return devotions.hold_ceremony(
            self.campaign, self.attendees.ticked(), self.deity_id, self._ceremony(), dice, self.throws.typed()
        )


class ActDialog(_DialogOfferingWrath):
    """Rolls for an act that pleases or displeases a god."""

    title = "An act"

    def build(self) -> None:
        self.kind = combo(
            "The act is",
            ((name, name) for name in ("Pleasing", "Very pious", "Displeasing", "Very offensive")),
        )
        self.kind.setMinimumContentsLength(12)
        self.deed = LineEdit("What they did", "What they did")
        self.tastes = Label(role="small", ink="muted", wrap=True)
        put(self.fields, row(self.kind, self.deed), self.tastes)
        self.watch(self.kind.currentIndexChanged)

    def _nature(self) -> tuple[bool, bool]:
        """Return whether the act pleases, and whether it is extreme."""
        return self.kind.currentIndex() < 2, self.kind.currentIndex() % 2 == 1

    def god_changed(self) -> None:
        fields = self.deity.fields
        lists = {
            "Pleased by": rows_field(fields, "pleasing"),
            "Offended by": rows_field(fields, "displeasing"),
        }
        self.tastes.set_text_or_hide(
            "\n".join(
                f"{how}: {'; '.join(str(act.get('name')) for act in acts)}"
                for how, acts in lists.items()
                if acts
            )
        )

    def preview(self) -> None:
        self.show_odds(partial(procedures.act, self.mortal(), *self._nature(), self.campaign.rules))

    def carry_out(self, dice: Dice) -> DevotionReport:
        return devotions.act(
            self.campaign, self.character_id, self.deity_id, *self._nature(), self.deed.text(), dice
        )

    def offer_more(self, report: DevotionReport) -> None:
        super().offer_more(report)
        pleases, _ = self._nature()
        if not pleases:
            for rival in standing.rivals(self.campaign, self.deity_id)[:3]:
                self.offer(f"This may please {rival.title}…", ActDialog, rival.id)


class PromiseDialog(DevotionDialog):
    """Makes, enlarges, keeps or breaks a promise to a god."""

    title = "A promise"

    def build(self) -> None:
        self.pledge = LineEdit("Pledge", "What is promised")
        self.rare, self.repeat = QCheckBox("A rare pledge: advantage"), QCheckBox("Offered before: no roll")
        self.current, self.register = (
            Label(role="strong", wrap=True),
            Label(role="small", ink="muted", wrap=True),
        )
        verbs = {
            KEPT: "Keep it",
            AMENDED: "Keep it, as amends",
            BROKEN: "Renege",
            KEPT_LATE: "Keep the broken one late",
        }
        self.closers = {state: Button(verb, partial(self._close, state)) for state, verb in verbs.items()}
        put(
            self.fields,
            self.current,
            row(*self.closers.values(), STRETCH),
            self.pledge,
            row(self.rare, self.repeat, STRETCH),
            self.register,
        )
        self.watch(self.rare.toggled, self.repeat.toggled)
        self.pledge.setFocus()

    def god_changed(self) -> None:
        offered = [
            f"{p.text} ({p.character.title})"
            for p in standing.pledges_to(self.campaign, self.deity_id)
            if p.remembered
        ]
        self.register.setText(
            f"This god remembers: {listed(offered)}." if offered else "This god remembers no pledge."
        )

    def preview(self) -> None:
        character = self.campaign.record(self.character_id)
        current, broken = (standing.promises_to(character, self.deity_id, state) for state in (OPEN, BROKEN))
        self.current.set_text_or_hide("\n".join(f"{one.state}: {one.pledge}" for one in (*current, *broken)))
        for state, button in self.closers.items():
            button.setVisible(bool({AMENDED: current and broken, KEPT_LATE: broken}.get(state, current)))
        self.pledge.setPlaceholderText("What is added, to enlarge it" if current else "What is promised")
        roll = partial(procedures.act, self.mortal(), True, self.rare.isChecked(), self.campaign.rules)
        self.show_odds(None if self.repeat.isChecked() else roll)

    def _close(self, state: str) -> None:
        self.attempt(
            lambda: self.show_report(
                devotions.close_promise(self.campaign, self.character_id, self.deity_id, state)
            )
        )

    def carry_out(self, dice: Dice) -> DevotionReport:
        terms = self.pledge.text(), self.rare.isChecked(), self.repeat.isChecked()
        return devotions.promise(self.campaign, self.character_id, self.deity_id, *terms, dice)


class PleaDialog(_DialogOfferingWrath):
    """Rolls a plea for aid, by one character or a group."""

    title = "A plea for aid"
    who_label = "Who speaks"

    def build(self) -> None:
        self.in_domain = QCheckBox()
        self.in_domain.setChecked(True)
        self.others = Checklist("Others in the group", self.people)
        put(self.fields, self.in_domain, labelled("Who else joins in, to plead as a group", self.others))
        self.watch(self.in_domain.toggled, self.others.changed)
        self.who.currentIndexChanged.connect(self._hide_speaker)
        self._hide_speaker()

    def _hide_speaker(self) -> None:
        for at, (_, person) in enumerate(self.people):
            self.others.setRowHidden(at, person == self.character_id)

    def god_changed(self) -> None:
        domains = listed(words_field(self.deity.fields, "domains"), 5, "or").lower()
        self.in_domain.setText(escape_mnemonics(f"The plea concerns {domains or 'this god’s domains'}"))

    def _group(self) -> list[str]:
        return list(dict.fromkeys((self.character_id, *self.others.ticked())))

    def preview(self) -> None:
        mortals, rules = [self.mortal(member) for member in self._group()], self.campaign.rules
        if not self.in_domain.isChecked():
            self.show_odds(None, "outside the domains, nothing is rolled")
            return
        notes = ["has pleaded today, so has disadvantage"] if mortals[0].pleaded_today else []
        notes.append(f"{percent(aid_chance(mortals, rules))} chance of aid")
        self.show_odds(lambda dice: procedures.plead(mortals[:1], rules, dice)[0], " · ".join(notes))

    def carry_out(self, dice: Dice) -> DevotionReport:
        return devotions.plead(self.campaign, self._group(), self.deity_id, self.in_domain.isChecked(), dice)


DIALOGS: dict[str, Opener] = {
    "hold_ceremony": CeremonyDialog,
    "judge_act": ActDialog,
    "make_promise": PromiseDialog,
    "make_plea": PleaDialog,
    "roll_wrath": WrathDialog,
}


def open_devotion(
    command_id: str, parent: QWidget, bridge: CampaignBridge, character: str | None, deity: str | None
) -> None:
    """Save any typing, and open the divine dialog of this command."""
    if bridge.flush():
        DIALOGS[command_id](parent.window(), bridge.campaign, character, deity).open()


def fill_menu(
    menu: QMenu, parent: QWidget, bridge: CampaignBridge, character: str | None, deity: str | None
) -> None:
    """Add an item for each divine dialog to a menu."""
    for command_id in DIALOGS:
        add_item(
            menu,
            REGISTRY[command_id].title,
            partial(open_devotion, command_id, parent, bridge, character, deity),
        )
