"""Handing an item, a line of gear or some silver to someone else."""

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import attendance, ledgers, things
from pantheon_desktop.campaign.play.things import PARTY, Thing
from pantheon_desktop.model.belongings import HOLDER, is_the_party
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.values import LARGEST_NUMBER
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.layouts import holder, row
from pantheon_desktop.ui.kit.widgets import LineEdit, combo, spin

_SOMEONE, _NOBODY = "someone", ""


def takers(campaign: Campaign, owner: Record | None) -> list[tuple[str, str]]:
    """List the heroes and the party, by name and id, without the one who has the thing now."""
    found = [(hero.title, hero.id) for hero in attendance.present_first(campaign)]
    if not (owner and is_the_party(owner)):
        found.append(("The party’s purse and pack", PARTY))
    return [taker for taker in found if not owner or taker[1] != owner.id]


class _Offer(Struct, frozen=True):
    """A thing that can be handed over, or with no thing its owner's silver."""

    title: str
    owner: Record | None
    thing: Thing | None = None


def _funds(campaign: Campaign, record: Record) -> int:
    return ledgers.balance(campaign, record, things.coin_key(load_sheet(record.sheet)))


def _offers(campaign: Campaign, record: Record) -> list[_Offer]:
    if record.kind == "item":
        return [
            _Offer(record.title, campaign.read.get(str(record.fields.get(HOLDER))), things.as_thing(record))
        ]
    found = [_Offer(thing.title, record, thing) for thing in things.belongings(campaign, record)]
    if things.coin_key(load_sheet(record.sheet)) in ledgers.numbers(campaign, record):
        found.append(_Offer(f"{things.coin_name(campaign)}, of {_funds(campaign, record):,}", record))
    return found


def _offers_at_hand(campaign: Campaign, scene: Record | None) -> list[_Offer]:
    """List each thing once, under its owner's name. An empty purse is left out."""
    found = {
        offer.thing or record.id: replace(offer, title=f"{offer.owner.title}: {offer.title}")
        if offer.owner
        else offer
        for record in things.at_hand(campaign, scene)
        for offer in _offers(campaign, record)
        if offer.thing or _funds(campaign, record)
    }
    return list(found.values())


class HandOverDialog(Dialog):
    """Hands over an item, or what a record has. Given a scene or nothing, it offers all that is at hand."""

    def __init__(
        self, parent: QWidget, campaign: Campaign, record: Record | None, chosen: Thing | None = None
    ) -> None:
        giver = record if record and record.kind not in ("item", "scene") else None
        super().__init__(parent, f"{giver.title} hands over" if giver else "Hand over", "Hand over", 480)
        self._campaign = campaign
        is_one = record and record.kind != "scene"
        self._offers = _offers(campaign, record) if record and is_one else _offers_at_hand(campaign, record)
        if not self._offers:
            self.deleteLater()
            raise UserError(
                f"{giver.title} has nothing to hand over."
                if giver
                else "Nobody here has anything to hand over."
            )
        first = next((at for at, offer in enumerate(self._offers) if chosen and offer.thing == chosen), 0)
        self.what = combo("What", [(offer.title, at) for at, offer in enumerate(self._offers)], first)
        self.amount = spin("How much", 1, LARGEST_NUMBER, 1)
        self.to = combo("To", ())
        self.name = LineEdit("Name", "A character, creature, place or faction")
        self.share = QCheckBox("Share it with the players. Until then it stays off their sheets.")
        self._amount = holder(labelled("How much", self.amount))
        self._name = holder(labelled("Name", self.name))
        what = row(labelled("What", self.what), self._amount)
        what.setStretch(0, 1)
        self.add(what, labelled("To", self.to), self._name, self.share)
        self.what.currentIndexChanged.connect(self._list_takers)
        self.to.currentIndexChanged.connect(self._show)
        self._list_takers()
        (self.to if chosen or (is_one and not giver) else self.what).setFocus()

    @property
    def _thing(self) -> Thing | None:
        return self._offers[self.what.currentIndex()].thing

    @property
    def _owner(self) -> Record | None:
        return self._offers[self.what.currentIndex()].owner

    def _list_takers(self) -> None:
        before = self.to.currentData()
        others = [("Someone else…", _SOMEONE), ("Nobody: it is lost or used up", _NOBODY)]
        self.to.clear()
        for title, taker in takers(self._campaign, self._owner) + others:
            self.to.addItem(title, taker)
        self.to.setCurrentIndex(max(self.to.findData(before), 0))
        self._show()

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
        what = thing.title if thing else f"{amount:,} {things.coin_name(self._campaign).lower()}"
        with self._campaign.edit(f"Hand over {what}") as edit:
            if thing:
                if thing.item and thing.is_hidden and self.share.isChecked():
                    records.update(edit, thing.item, shared=True)
                things.give(edit, thing, to)
            elif self._owner and to:
                things.pay(edit, self._owner.id, to, amount)
            elif self._owner:
                things.add_silver(edit, self._owner.id, -amount, "Lost or used up")
