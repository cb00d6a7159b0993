"""Factions, and the teams that were only a word on each member before file format 3."""

from collections.abc import Iterable

from pantheon_desktop.model.kinds import FACTION, SETTINGS_ID
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.relations import MEMBER, Relation, read_type
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import name_key

MEMBERS = "members"  # the table on a faction's sheet
OUR_TEAM, RIVAL_TEAM = "team", "rival_team"  # among the settings
_TEAM_FIELDS = (OUR_TEAM, RIVAL_TEAM, "pantheon")
_MARKUP = ("[[", "%%", "<!--")


def member_in(relation: Relation, faction_id: str) -> str | None:
    """Return the end that the relation makes a member of this faction, or None."""
    known, backwards = read_type(relation.type)
    member, group = (relation.other, relation.source) if backwards else (relation.source, relation.other)
    return member if known.name == MEMBER and group == faction_id else None


def factions_for_teams(records: Iterable[Record], sheet_id: str, known: Iterable[Record]) -> list[Record]:
    """Make a faction of each team that these records name, unless one among `known` answers to the name.

    One is shared if players could read its name. Its id follows the name, so a backup or an export gets the same.
    """
    names: dict[str, str] = {}
    public: set[str] = set()
    for record in sorted(records, key=lambda record: record.id != SETTINGS_ID):  # Home's spelling wins.
        if record.trashed or record.kind == "template":
            continue
        fields = load_sheet(record.sheet).fields
        for key in _TEAM_FIELDS:
            name = record.fields.get(key)
            if key not in fields or fields[key].kinds != (FACTION,) or not isinstance(name, str):
                continue
            if is_id(name) or not name.strip() or any(mark in name for mark in _MARKUP):
                continue
            names.setdefault(name_key(name), " ".join(name.split()))
            if record.shared or (record.id, key) == (SETTINGS_ID, OUR_TEAM):
                public.add(name_key(name))
    factions = [record for record in known if record.kind == FACTION]
    taken = {name_key(name) for faction in factions for name in (faction.name, *faction.aliases)}
    ids = {faction.id for faction in factions}
    return [
        Record(_id_for(key), FACTION, sheet_id, name, shared=key in public)
        for key, name in names.items()
        if key not in taken and _id_for(key) not in ids
    ]


def _id_for(key: str) -> str:
    import hashlib  # It loads OpenSSL, which the start can do without.

    return hashlib.sha256(f"{FACTION}\n{key}".encode(errors="replace")).hexdigest()[:24]
