"""The other names by which a field is known, to an import and to a query alike."""

import re
from functools import lru_cache

from pantheon_desktop.model.text import fold

FIELD_WORDS = {
    "portrait": "art image img picture cover avatar photo token",
    "domains": "domain primarydomains",
    "government": "governmenttype",
    "type": "settlementtype poitype districttype locationtype itemtype",
    "player": "playedby",
    "organization": "organisation organizations organisations faction factions affiliation affiliations",
    "leader": "head",
    "date": "sessiondate dateplayed startdate eventdate",
    "until": "enddate",
    "born": "birthdate dateofbirth",
    "died": "deathdate dateofdeath",
    "seat": "hq headquarters",
    "armour_class": "ac armorclass",
    "rolls": "attacks",
}
# A query reads these as a record's factions too, whichever end holds the membership.
MEMBERSHIP_WORDS = ("faction", "factions", "organization", "organisation", "memberof", "whichparty")


@lru_cache(maxsize=4096)
def title_key(title: str) -> str:
    """Reduce a title to a key, the same for "Military Power", "military_power" and "militaryPower"."""
    return re.sub(r"[\W_]+", "", fold(title))


def snake_key(title: str) -> str:
    """Return the key under which a field that no sheet knows is stored."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", title[:100])
    return re.sub(r"\W+", "_", spaced.lower()).strip("_")
