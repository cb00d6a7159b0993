"""What becomes of a hero who is dying, and how a hero's tale ends."""

from typing import Literal

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.play.ledgers import RETIREMENT_TOPIC
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.values import secret_fields

Verdict = Literal["unchanged", "saved", "dead"]


def dying_heroes(campaign: Campaign) -> list[Record]:
    heroes = campaign.read.records(["party"])
    return [hero for hero in heroes if (system := campaign.system_for(hero)) and system.is_dying(hero.fields)]


def _tell(edit: Edit, hero: Record, words: str, is_known: bool = True) -> None:
    public = public_text(f"{hero.title}{words}") if hero.shared and is_known else None
    edit.log(RETIREMENT_TOPIC, f"{hero.title}{words}", hero.id, public=public)


def decide(edit: Edit, hero_id: str, verdict: Verdict) -> None:
    """Record what the GM says of a dying hero."""
    hero = edit.campaign.record(hero_id)
    if verdict == "dead":
        records.update(edit, hero_id, {"status": "Dead"})
        _tell(edit, hero, " dies of their wounds")
    elif verdict == "saved" and (system := edit.campaign.system_for(hero)):
        records.update(edit, hero_id, system.pull_back(hero.fields))
        _tell(edit, hero, " is pulled back from death")


def retire(campaign: Campaign, hero_id: str, ending: str) -> None:
    """Retire a hero who has not left already, and keep their end on the sheet and for the recap."""
    hero, ending = campaign.record(hero_id), ending.strip()
    with campaign.edit(f"The end of {hero.title}") as edit:
        if hero.fields.get("status") not in ("Retired", "Dead"):
            records.update(edit, hero_id, {"status": "Retired"})
            _tell(edit, hero, " retires")
        if ending != hero.fields.get("ending", ""):
            hero = records.update(edit, hero_id, {"ending": ending or None}, typed=True)
            # A secret may span lines, so only what players can read is made one line.
            if told := " ".join(public_text(hero.fields.get("ending", "")).split()):
                _tell(edit, hero, f"’s end: {told}", "ending" not in secret_fields(hero.fields))
