"""Writing an adventure by typing names: each is the record of that name, or makes one."""

import re

from pantheon_desktop.campaign import records, references
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.play import adventures
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields, Record, int_field, is_id, rows_field
from pantheon_desktop.model.sheets import load_sheet

MOST_FOES = 200
_COUNT_FIRST = re.compile(r"(?P<count>\d{1,9})(?: ?[x×])? (?P<name>.+)")
_COUNT_LAST = re.compile(r"(?P<name>.+?)(?: x| ?×) ?(?P<count>\d{1,9})")


def _clean(typed: str) -> str:
    if name := " ".join(typed.split()).removeprefix("[[").removesuffix("]]"):
        return name
    raise UserError("Type a name first.")


def _existing(campaign: Campaign, name: str, kinds: tuple[str, ...]) -> str | None:
    return next((entry.id for entry in campaign.read.named(name) if entry.kind in kinds), None)


def _find_or_create(edit: Edit, name: str, kinds: tuple[str, ...], fields: Fields | None = None) -> str:
    """Return the id of the record of that name, or make one of the first kind."""
    return _existing(edit.campaign, name, kinds) or records.create(edit, kinds[0], name, fields).id


def add_scene(campaign: Campaign, adventure_id: str, typed: str) -> Record:
    """Add a scene after the others."""
    name, earlier = _clean(typed), adventures.scenes(campaign, adventure_id)
    with campaign.edit(f"Add the scene {name}") as edit:
        for position, scene in enumerate(earlier, 1):
            edit.set(scene.id, {"order": position})
        return records.create(edit, "scene", name, {"order": len(earlier) + 1}, parent=adventure_id)


def add_to_cast(campaign: Campaign, scene_id: str, typed: str) -> None:
    """Add someone to a scene, from "Name" or "Name: what they want". A new name makes a character."""
    scene = references.resolved(campaign, campaign.record(scene_id))
    kinds = tuple(load_sheet("scene").fields["cast"].columns[0].kinds)
    name, _, wants = (typed, "", "") if _existing(campaign, _clean(typed), kinds) else typed.partition(":")
    with campaign.edit(f"Add {_clean(name)} to {scene.title}") as edit:
        row = {"who": _find_or_create(edit, _clean(name), kinds)} | (
            {"wants": wants.strip()} if wants.strip() else {}
        )
        cast = rows_field(scene.fields, "cast")
        if any(other.get("who") == row["who"] for other in cast):
            cast = [other | row if other.get("who") == row["who"] else other for other in cast]
        else:
            cast = [*cast, row]
        records.update(edit, scene_id, {"cast": cast}, typed=True)


def encounter_of(campaign: Campaign, scene: Record) -> Record | None:
    key = references.resolved(campaign, scene).fields.get("encounter")
    return campaign.record(key) if is_id(key) and campaign.read.summary(key) else None


def _read_foes(campaign: Campaign, typed: str, kinds: tuple[str, ...]) -> tuple[str, int]:
    name = _clean(typed)
    match = _COUNT_FIRST.fullmatch(name) or _COUNT_LAST.fullmatch(name)
    if not match or _existing(campaign, name, kinds):
        return name, 1
    if not 1 <= int(match["count"]) <= MOST_FOES:
        raise UserError(f"Add from 1 to {MOST_FOES} opponents at a time, not {int(match['count']):,}.")
    return _clean(match["name"]), int(match["count"])


def add_foes(campaign: Campaign, scene_id: str, typed: str) -> None:
    """Add "Arges", "6 wolves" or "wolves x6" to a scene's encounter, which is made if there is none."""
    kinds, scene = ("creature", "character"), campaign.record(scene_id)
    name, count = _read_foes(campaign, typed, kinds)
    with campaign.edit(f"Add {name} to the fight in {scene.title}") as edit:
        if not (encounter := encounter_of(campaign, scene)):
            title = str(scene.fields.get("encounter") or "")
            title = title if title and not is_id(title) else f"The fight in {scene.title}"[: records.MAX_NAME]
            encounter = records.create(edit, "encounter", title, {"place": scene.fields.get("place")})
            records.update(edit, scene_id, {"encounter": encounter.id})
        many = {"stock": True, **campaign.game.adventure_rules().one_of_many} if count > 1 else {}
        own = {key: value for key, value in many.items() if key in campaign.sheet_for("creature").fields}
        who = _find_or_create(edit, name[:1].upper() + name[1:], kinds, own)
        foes = [dict(row) for row in rows_field(references.resolved(campaign, encounter).fields, "foes")]
        if same := next((row for row in foes if row.get("who") == who), None):
            same["count"] = int_field(same, "count", 1) + count
        else:
            foes.append({"who": who, "count": count})
        records.update(edit, encounter.id, {"foes": foes})
