"""Handing an item, a line of gear or some silver to someone else."""

from PySide6.QtWidgets import QCheckBox, QWidget

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import ledgers, things
from pantheon_desktop.campaign.play.things import PARTY, Thing
from pantheon_desktop.model.belongings import HOLDER, SILVER, is_the_party
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.values import LARGEST_NUMBER
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.layouts import holder, row
from pantheon_desktop.ui.kit.widgets import LineEdit, combo, spin

_SOMEONE, _NOBODY = "someone", ""


def takers(campaign: Campaign, owner: Record | None) -> list[tuple[str, str]]:
    """List the heroes and the party, by name and id, without the one who has the thing now."""
    found = [(hero.title, hero.id) for hero in campaign.read.summaries(["party"])]
    if not (owner and is_the_party(owner)):
        found.append(("The party’s purse and pack", PARTY))
    return [taker for taker in found if not owner or taker[1] != owner.id]


class HandOverDialog(Dialog):
    """Hands over the item that it is given, or anything that the given record has."""

    def __init__(
        self, parent: QWidget, campaign: Campaign, record: Record, chosen: Thing | None = None
    ) -> None:
        is_item = record.kind == "item"
        super().__init__(parent, "Hand over" if is_item else f"{record.title} hands over", "Hand over", 480)
        self._campaign = campaign
        self._owner = campaign.read.get(str(record.fields.get(HOLDER))) if is_item else record
        self._things = [things.as_thing(record)] if is_item else things.belongings(campaign, record)
        offered = [(thing.title, at) for at, thing in enumerate(self._things)]
        if not is_item and SILVER in ledgers.numbers(campaign, record):
            offered.append((f"Silver, of {ledgers.balance(campaign, record, SILVER):,}", len(offered)))
        if not offered:
            self.deleteLater()
            raise UserError(f"{record.title} has nothing to hand over.")
        self.what = combo("What", offered, self._things.index(chosen) if chosen in self._things else 0)
        self.amount = spin("How much", 1, LARGEST_NUMBER, 1)
        others = [("Someone else…", _SOMEONE), ("Nobody: it is lost or used up", _NOBODY)]
        self.to = combo("To", takers(campaign, self._owner) + others)
        self.name = LineEdit("Name", "A character, creature, place or faction")
        self.share = QCheckBox("Share it with the players. Until then it stays off their sheets.")
        self._amount = holder(labelled("How much", self.amount))
        self._name = holder(labelled("Name", self.name))
        what = row(labelled("What", self.what), self._amount)
        what.setStretch(0, 1)
        self.add(what, labelled("To", self.to), self._name, self.share)
        self.what.currentIndexChanged.connect(self._show)
        self.to.currentIndexChanged.connect(self._show)
        self._show()
        (self.to if is_item or chosen else self.what).setFocus()

    @property
    def _thing(self) -> Thing | None:
        at = self.what.currentData()
        return self._things[at] if at < len(self._things) else None

    def _show(self) -> None:
        thing = self._thing
        self._amount.setVisible(thing is None)
        self._name.setVisible(self.to.currentData() == _SOMEONE)
        self.share.setVisible(bool(thing and thing.item and thing.is_hidden))

    def _taker(self) -> str | None:
        if self.to.currentData() != _SOMEONE:
            return self.to.currentData() or None
        if not self.name.text().strip():
            raise UserError("Type the name of whoever gets it.")
        taker = records.find(self._campaign, self.name.text().strip())
        if taker.kind not in self._campaign.sheet_for("item").fields[HOLDER].kinds:
            raise UserError(f"{taker.title} is not a character, creature, place or faction.")
        return taker.id

    def perform(self) -> None:
        thing, to, amount = self._thing, self._taker(), self.amount.value()
        with self._campaign.edit(f"Hand over {thing.title if thing else f'{amount:,} silver'}") as edit:
            if thing:
                if thing.item and thing.is_hidden and self.share.isChecked():
                    records.update(edit, thing.item, shared=True)
                things.give(edit, thing, to)
            elif self._owner and to:
                things.pay(edit, self._owner.id, to, amount)
            elif self._owner:
                things.add_silver(edit, self._owner.id, -amount, "Lost or used up")
