"""A players' export that comes back. It lacks all that they may not see, so it never takes anything away."""

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.live.filling import fill_for
from pantheon_desktop.exchange.pipeline.batch import IncomingRecord
from pantheon_desktop.exchange.pipeline.parts import Parts, parts_of, with_parts
from pantheon_desktop.exchange.pipeline.planning.likeness import words_in
from pantheon_desktop.exchange.pipeline.provenance import part_key, token
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.values import FOLDER

# An export has its own folders, and shows only part of a name that holds a secret.
_NOT_COMPARED = (FOLDER, "@kind", "@name")


def _shown(campaign: Campaign, record: Record) -> Parts:
    return parts_of(PlayerFilter(campaign.read, fill=fill_for(campaign)).record(record))


def is_players_copy(
    campaign: Campaign, incoming: IncomingRecord, record: Record, theirs: Parts, replacing: bool
) -> bool:
    """Tell whether this is a players' copy: by its shape, or else by its lacking just what players lack."""
    provenance = incoming.provenance
    if incoming.stamp:
        return False
    if incoming.for_players and (replacing or not (provenance and provenance.for_players)):
        return True
    if not (provenance or replacing) or (provenance and provenance.place == token(incoming.location.place)):
        return False
    mine, shown = parts_of(record), _shown(campaign, record)
    arrived = with_parts(Record(record.id, record.kind, record.sheet), theirs)
    passing = _shown(campaign, arrived)
    hidden = (
        k for k, v in theirs.items() if k not in _NOT_COMPARED and words_in(v) != words_in(passing.get(k))
    )
    if next(hidden, None):
        return False

    def is_cut_down(key: str) -> bool:
        now, wanted = mine[key], theirs.get(key)
        if key in _NOT_COMPARED or now == shown.get(key) or (incoming.partial and key not in theirs):
            return False
        if provenance and part_key(key) not in provenance.sums:
            return False
        lost_words, lost_links = (
            words_in(now) - words_in(wanted),
            str(now).count("[[") > str(wanted).count("[["),
        )
        return bool(lost_words or lost_links) and words_in(wanted) == words_in(shown.get(key))

    return any(map(is_cut_down, mine))


def compare(
    campaign: Campaign, incoming: IncomingRecord, record: Record, theirs: Parts, replacing: bool
) -> tuple[Parts, list[str]]:
    """Find the parts that say something new. Take one only on request, and only if players see the whole of it."""
    mine, shown, fields = parts_of(record), _shown(campaign, record), load_sheet(record.sheet).fields
    taken, clashes = {}, []
    for key, wanted in theirs.items():
        now = mine.get(key)
        if (
            key in _NOT_COMPARED
            or key in incoming.untouched_parts
            or (key in fields and fields[key].type == "picture")
        ):
            continue
        if words_in(wanted) <= words_in(now) | words_in(shown.get(key)):
            continue
        if replacing and now == shown.get(key) and "(picture:" not in str(now):
            taken[key] = wanted
        else:
            clashes.append(key)
    return taken, clashes
