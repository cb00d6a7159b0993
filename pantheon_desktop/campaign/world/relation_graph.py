"""Choosing what a graph of relations shows: those around a record, or those of a kind."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.audience.player_filter import PlayerFilter, is_public
from pantheon_desktop.audience.player_maps import PlayerPictures
from pantheon_desktop.campaign import relations
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.graph import Graph, GraphNode
from pantheon_desktop.model.icons import icon_for
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.relations import Relation, own_relations, read_type
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import fold, sort_key
from pantheon_desktop.store import field_queries

MOST_NODES = 400
MOST_PORTRAITS = 60  # Among more, faces are too small to tell apart.
EVERYTHING = "everything"


class GraphOptions(Struct, frozen=True):
    """What a graph of relations is to show."""

    subject: str  # a record's id, a shelf, or EVERYTHING
    steps: int = 2  # out from a record. From a shelf, 0 keeps to the shelf.
    hidden_types: frozenset[str] = frozenset()


class _GraphSource:
    """Reads records and relations for the GM, who sees everything."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def relations(self, ids: set[str]) -> list[Relation]:
        found = relations.touching(self.campaign, ids)
        return [replace(r, type=plain_words(r.type)) for r in found if is_id(r.other)]

    def records(self, ids: list[str]) -> list[Record]:
        read = self.campaign.read
        fields = {r.id: r.fields for r in field_queries.among(read, ids, lambda _: ("type", "portrait"))}
        return [
            Record(entry.id, entry.kind, "", entry.name, fields=fields.get(entry.id, {}), shared=entry.shared)
            for entry in field_queries.summaries(read, ids).values()
        ]


class _PlayersGraphSource(_GraphSource):
    """Reads records and relations through the players' filter."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self._filter = PlayerFilter(campaign.read)

    def relations(self, ids: set[str]) -> list[Relation]:
        sources = {end for r in relations.touching(self.campaign, ids) for end in (r.source, r.other)}
        held = (own_relations(load_sheet(r.sheet), r.fields, r.id) for r in self.records(sorted(sources)))
        return [
            r
            for own in held
            for r in own
            if is_id(r.other) and r.source != r.other and ids & {r.source, r.other}
        ]

    def records(self, ids: list[str]) -> list[Record]:
        return [
            self._filter.record(record)
            for record in map(self.campaign.read.get, ids)
            if record and is_public(record)
        ]


def _gather(reader: _GraphSource, options: GraphOptions) -> tuple[dict[str, int], list[Relation], set[str]]:
    """Return how many steps out each record is, the relations among them, and the types that were met."""
    campaign, start = reader.campaign, [options.subject]
    if not is_id(options.subject):
        shelves = campaign.shelves_of(campaign.kinds) if options.subject == EVERYTHING else start
        start = field_queries.ends_of_references(campaign.read, shelves)
    steps_to, edge = dict.fromkeys(start, 0), set(start)
    found, types = dict[tuple[str, ...], Relation](), set[str]()
    for step in range(1, options.steps + 2):
        last, reached = step > options.steps, set[str]()
        if not edge:
            break
        for relation in reader.relations(edge):
            beyond = {end for end in (relation.source, relation.other) if end not in steps_to}
            if last and beyond:
                continue
            types.add(name := read_type(relation.type)[0].name)
            if name not in options.hidden_types:
                found.setdefault(relation.identity, relation)
                reached |= beyond
        steps_to |= dict.fromkeys(edge := reached, step)
    return steps_to, list(found.values()), types


def build_graph(campaign: Campaign, options: GraphOptions, for_players: bool = False) -> Graph:
    """Build the graph, keeping the nearest and best connected records if there are too many."""
    reader = _PlayersGraphSource(campaign) if for_players else _GraphSource(campaign)
    steps_to, found, types = _gather(reader, options)
    degrees = Counter(end for relation in found for end in (relation.source, relation.other))
    kept = set(sorted(degrees, key=lambda key: (steps_to[key], -degrees[key], key))[:MOST_NODES])
    found = [relation for relation in found if relation.source in kept and relation.other in kept]
    drawn = reader.records(list({end for relation in found for end in (relation.source, relation.other)}))
    nodes, pictures = [], PlayerPictures(campaign.read) if for_players else campaign.read
    for record in sorted(drawn, key=lambda record: (sort_key(record.title), record.id)):
        digest = record.fields.get("portrait") if len(drawn) <= MOST_PORTRAITS else None
        portrait = pictures.thumbnail(digest) if isinstance(digest, str) else None
        icon = icon_for(record.kind, record.fields.get("type"))
        nodes.append(GraphNode(record.id, record.title, icon, not record.shared, portrait or b""))
    return Graph(nodes, found, sorted(types, key=fold), len(degrees) - len(nodes))
