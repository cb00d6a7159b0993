"""Gathering what a new adventure can draw on from a campaign."""

from collections import Counter

from msgspec.structs import replace

from pantheon_desktop.campaign import factions
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.contest import race, storage
from pantheon_desktop.campaign.play import attendance, prep
from pantheon_desktop.model.records import Record, int_field, rows_field, words_field
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.rules.adventures.setting import Known, KnownGod, Origin, Setting, marks_of
from pantheon_desktop.rules.contest.state import RATINGS, THEIRS

USUAL_PARTY, LARGEST_PARTY = 4, 8
_TOWNS = ("City", "Town", "Port", "Village")
_MOST = 200  # of a kind; enough to choose from, and as quick in a campaign of any size


def _known(campaign: Campaign, record_id: object, home: object = "") -> Known | None:
    entry = campaign.read.summary(record_id) if isinstance(record_id, str) else None
    return Known(entry.id, entry.title, str(home or "")) if entry else None


def _some(campaign: Campaign, shelf: str) -> list[Record]:
    """Return the first few of a shelf that have names, in order of name, so that a seed gives the same again."""
    order = [entry.id for entry in campaign.read.summaries([shelf], _MOST) if entry.name]
    found = {record.id: record for record in campaign.read.several(order)}
    return [found[key] for key in order]


def _rival(campaign: Campaign, record: Record, column: str) -> Known | None:
    rivals = (_known(campaign, row.get(column)) for row in rows_field(record.fields, "rivals"))
    return next((rival for rival in rivals if rival and rival.id != record.id), None)


def _gods(campaign: Campaign) -> list[KnownGod]:
    """List the gods who might send the heroes, which leaves out the other team's."""
    team = storage.team(campaign, THEIRS)
    rivals = {member.record.id for member in factions.members(campaign, team)} if team else set()
    quests = Counter(str(god) for _, god in campaign.read.values("adventure", "set_by"))
    return [
        KnownGod(
            god.id,
            god.name,
            domains=tuple(words_field(god.fields, "domains")),
            rival=_rival(campaign, god, "deity"),
            quests=quests[god.id],
        )
        for god in _some(campaign, "deity")
        if god.id not in rivals
    ]


def _towns(campaign: Campaign, by_nation: bool) -> list[Known]:
    """List the towns, each with its nation or with the place around it. A quest wants one with no scene yet."""
    ids = [key for kind in _TOWNS for key in campaign.read.having(["place"], "type", kind)[:_MOST]]
    visited = set() if by_nation else {place for _, place in campaign.read.values("scene", "place")}
    towns = sorted(
        campaign.read.several(key for key in ids if key not in visited), key=lambda town: town.name
    )
    return [
        Known(
            town.id, town.name, str((None if by_nation else town.parent) or town.fields.get("nation") or "")
        )
        for town in towns
        if town.name
    ]


def _people(campaign: Campaign, nations: list[Record]) -> list[Known]:
    """List the GM's characters who could be an informant: not a ruler, a rival, or already in a scene."""
    busy = {champion.id for champion in storage.rival_champions(campaign)}
    busy |= {str(nation.fields.get("ruler")) for nation in nations}
    creator = campaign.game.creator()
    return [
        Known(person.id, person.name, str(person.fields.get(creator.home_field, "")))
        for person in _some(campaign, "character")
        if person.id not in busy
        and person.fields.get("status", "Active") == "Active"
        and "died" not in person.fields
        and not campaign.read.referring("scene", "cast", person.id)
    ]


def _creatures(campaign: Campaign) -> list[Known]:
    """List the creatures that come in numbers. One with a name of its own is not wasted on a road."""
    return [
        Known(creature.id, creature.name, str(creature.fields.get("home", "")))
        for creature in _some(campaign, "creature")
        if creature.fields.get("stock") is True
        and not campaign.read.referring("encounter", "foes", creature.id)
    ]


def _threat(campaign: Campaign) -> str:
    """Return the threat that a made world wrote on Home, if it is still there among the GM's notes."""
    threats = (str(row["name"]) for row in campaign.rules.rows("world.threats"))
    notes = campaign.settings_record.body
    return next((threat for threat in threats if threat in notes), "The rival gods are about to win.")


def _origins(campaign: Campaign, nations: list[Record]) -> list[Origin]:
    """List the rivals' schemes, the fullest first, and then each nation's trouble."""
    unfinished = {
        key for key, progress in campaign.read.values("adventure", "progress") if progress != prep.FINISHED
    }
    busy = {place for key, place in campaign.read.values("adventure", "place") if key in unfinished}
    shared = campaign.game.creator().shared_with_home

    def origin(
        title: str, nation: Record, suits: tuple[str, ...], is_fresh: bool, champion: Known | None
    ) -> Origin:
        others = (Known(other.id, other.name) for other in nations if other.id != nation.id)
        ruler = campaign.read.get(str(nation.fields.get("ruler")))
        can_ask = (
            ruler
            and not ruler.trashed
            and not storage.has_fallen(ruler)
            and ruler.id != (champion and champion.id)
        )
        return Origin(
            title,
            Known(nation.id, nation.title),
            suits,
            "" if champion else " ".join(str(nation.fields.get("trouble", "")).split()),
            champion,
            Known(ruler.id, ruler.title) if ruler and can_ask else None,
            _rival(campaign, nation, "nation") or next(others, None),
            {shared: nation.fields[shared]} if nation.fields.get(shared) else {},
            is_fresh,
            champion.id if champion else "",
        )

    found = []
    for scheme in race.schemes(campaign):
        if scheme.nation:
            champion, kind = scheme.champion, scheme.clock.title
            is_fresh = not race.adventures_against(campaign, champion.id)
            title = f"{champion.title}: {kind}, in {scheme.nation.title}"
            found.append(origin(title, scheme.nation, (kind,), is_fresh, Known(champion.id, champion.title)))
    if nations and race.outcome(campaign) == race.LAST_CHANCE and (team := storage.team(campaign, THEIRS)):
        free = (one for one in storage.rival_champions(campaign) if not storage.has_fallen(one))
        villain = next((Known(one.id, one.title) for one in free), None)
        last = replace(
            found[0] if found else origin("", nations[0], (), True, villain),
            title=f"The last chance against {team.title}",
            trouble=_threat(campaign),
            is_fresh=not race.adventures_against(campaign, team.id),
            foils=team.id,
        )
        found = [last, *(replace(other, is_fresh=False) for other in found)]
    for nation in nations:
        lowest = min(int_field(nation.fields, key, 3) for key in RATINGS)
        weakest = tuple(Field(key).title for key in RATINGS if int_field(nation.fields, key, 3) == lowest)
        found.append(origin(f"The trouble in {nation.title}", nation, weakest, nation.id not in busy, None))
    return found


def read_setting(campaign: Campaign, is_plot: bool, uses_own: bool = True) -> Setting:
    """Read what a plot or a quest needs. Without `uses_own`, only gods and nations are the campaign's."""

    def find_creature(name: str) -> str:
        return next((entry.id for entry in campaign.read.named(name) if entry.kind == "creature"), "")

    nations = _some(campaign, "nation")
    # A new world's heroes are not finished yet.
    heroes = len(attendance.present(campaign)) + campaign.read.count("draft")
    towns = _towns(campaign, is_plot) if uses_own else []
    homes = (_known(campaign, home) for home in dict.fromkeys(town.home for town in towns))
    return Setting(
        lambda name: bool(campaign.read.named(name)),
        find_creature,
        min(max(heroes or USUAL_PARTY, 2), LARGEST_PARTY),
        [] if is_plot else _gods(campaign),
        [] if is_plot else [home for home in homes if home],
        towns,
        _people(campaign, nations) if uses_own else [],
        _creatures(campaign) if uses_own else [],
        _origins(campaign, nations) if is_plot else [],
        " ".join(str(cast) for _, cast in campaign.read.values("scene", "cast") if cast),
        frozenset(mark for one in _some(campaign, "character") for mark in marks_of(one.name, one.body)),
    )
