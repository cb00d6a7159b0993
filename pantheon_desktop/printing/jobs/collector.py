"""Taking records out of the campaign for one audience. Nothing past this point has seen the store."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial

from msgspec.structs import replace

from pantheon_desktop.audience.player_filter import PlayerFilter, is_public, public_settings
from pantheon_desktop.audience.player_maps import PlayerPictures
from pantheon_desktop.audience.views import LinkResolver, gm_view, player_view
from pantheon_desktop.campaign import relations as relation_queries
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.live.filling import fill_for
from pantheon_desktop.campaign.play import attendance, things
from pantheon_desktop.markup.secrets import hidden_spans, public_text
from pantheon_desktop.model.belongings import GEAR
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.factions import MEMBERS, OUR_TEAM
from pantheon_desktop.model.kinds import FACTION
from pantheon_desktop.model.records import Record, is_id, rows_field
from pantheon_desktop.model.relations import RELATIONS, Relation, distinct_relations, own_relations
from pantheon_desktop.model.settings import Settings
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import listed, sort_key
from pantheon_desktop.model.values import SECRET_ROW, secret_fields
from pantheon_desktop.printing.jobs.cached_reader import CachedReader
from pantheon_desktop.printing.jobs.catalogue import LAYOUTS, STATISTICS, PrintRequest, expand_shelves
from pantheon_desktop.printing.jobs.trimming import Trimmer
from pantheon_desktop.printing.layouts.blocks import Part
from pantheon_desktop.printing.layouts.edition import Edition, PrintedRelation, Subject
from pantheon_desktop.rules.rulebook import Rulebook

_HOLDS = "Holds"  # the far end of an item's relation to its holder
MAP_SIDE = 2200  # pixels: 300 dpi across a page
FEW_NAMES = 6  # in a remark; the others are counted


def _with_all_members(faction: Subject) -> Subject:
    """Move those who joined from their own sheets out of the relations, and into the table of members."""
    table = load_sheet(FACTION).fields[MEMBERS]
    if load_sheet(faction.view.sheet).fields.get(MEMBERS) != table:  # a sheet of the GM's own
        return faction
    joined = [
        {
            key: cell
            for key, cell in {
                "who": relation.other,
                "role": relation.note,
                SECRET_ROW: relation.secret,
            }.items()
            if cell
        }
        for relation in faction.relations
        if relation.words == table.relation
    ]
    members = [*rows_field(faction.view.fields, MEMBERS), *joined]
    view = replace(faction.view, fields=faction.view.fields | {MEMBERS: members}) if members else faction.view
    return replace(
        faction,
        view=view,
        relations=[relation for relation in faction.relations if relation.words != table.relation],
    )


class Collector:
    """Collects the parts of one PDF, and filters the records in it for its audience."""

    def __init__(self, campaign: Campaign, request: PrintRequest, for_gm: bool) -> None:
        self.campaign, self.request, self.for_gm = campaign, request, for_gm
        settings = campaign.settings_record if for_gm else public_settings(campaign.settings_record)
        rules = campaign.rules if for_gm else Rulebook(Settings(settings.fields).house_rules)
        self._read = CachedReader(campaign.read)
        self._filter = PlayerFilter(self._read)
        self._on_shelf = cache(lambda shelf: campaign.read.records([shelf]))
        team = (settings if for_gm else self._filter.settings(campaign.settings_record)).fields.get(OUR_TEAM)
        if is_id(team):
            team = self.name(campaign.record(team)) if campaign.read.summary(team) else None
        settings = settings.with_fields({OUR_TEAM: team})
        self.edition = Edition(
            settings.name or campaign.path.stem,
            for_gm,
            Settings(settings.fields),
            rules,
            request.ink_wounds,
            STATISTICS in request.kept,
        )
        self.parts: list[Part] = []
        self.notes: list[str] = []  # for the GM, on what was done and left out
        self.marks: dict[str, str] = {}  # to remember once the file is saved or printed
        self.unshared: list[str] = []  # the names of those passed over
        self._printed: dict[str, Record] = {}

    def allows(self, record: Record) -> bool:
        """Tell whether this audience may get the record without the GM having chosen it."""
        return not record.trashed if self.for_gm else is_public(record)

    def name(self, record: Record) -> str:
        return record.title if self.for_gm else public_text(record.name)

    def filtered_record(self, record: Record) -> Record:
        """Return the record as this audience knows it, with ids still in its references."""
        return record if self.for_gm else self._filter.record(record)

    def allowed(self, records: Iterable[Record]) -> list[Record]:
        """Return the records that `allows` passes, and note the names of the others."""
        found = []
        for record in records:
            if self.allows(record):
                found.append(record)
            else:
                self.unshared.append(record.title)
        return found

    def in_order(self, records: Iterable[Record]) -> list[Record]:
        """Sort the records. The store's order follows secrets too, such as that of scenes, so players get their own."""
        if self.for_gm:
            return list(records)
        return sorted(records, key=lambda record: (sort_key(self.name(record)), self.name(record), record.id))

    def on_shelves(self, *shelves: str) -> list[Record]:
        """Return the allowed records on these shelves."""
        found = (
            self.allowed(self._on_shelf(shelf)) for shelf in expand_shelves(shelves, self.campaign.shelves)
        )
        records = [record for own in found for record in self.in_order(own)]
        self._read.remember(records)
        return records

    def heroes(self, *also: Record) -> list[Record]:
        """Return the allowed ones of the heroes who are expected at the table, and of those `also` wanted."""
        wanted = {*attendance.present(self.campaign), *(record.id for record in also)}
        return self.in_order(self.allowed(hero for hero in self._on_shelf("party") if hero.id in wanted))

    def chosen(self) -> list[Record]:
        """Return the records that the request names, or else the layout's usual ones."""
        if self.request.ids is None:
            return self.on_shelves(*LAYOUTS[self.request.layout].usual)
        records = [*map(self.campaign.record, dict.fromkeys(self.request.ids))]
        self._read.remember(records)
        return records

    def nothing_to_print(self, wanted: str) -> UserError:
        """Return the error for having nothing to print."""
        if self.unshared:
            return UserError(
                f"Nothing to print: none of {listed(self.unshared)} is shared. Name them, or ask for the GM’s copy."
            )
        return UserError(f"Nothing to print: {wanted}.")

    def _relations(self, records: list[Record]) -> dict[str, list[PrintedRelation]]:
        """Return relations from both ends, without those that a record's own fields already show."""
        printed = {record.id: record for record in records}
        touching = relation_queries.touching(self.campaign, printed)
        ends = {end for relation in touching for end in (relation.source, relation.other) if is_id(end)}
        found = map(self._read.get, sorted(ends))
        holders = {r.id: r for r in found if r and (r.id in printed or self.allows(r))}
        held: dict[str, list[Relation]] = defaultdict(list)
        for holder in holders.values():
            sheet = load_sheet(holder.sheet)
            if not self.for_gm and not own_relations(sheet, holder.fields):
                continue  # It is only the far end of some, and need not be filtered.
            fields = self.filtered_record(replace(holder, body="")).fields
            for relation in own_relations(sheet, fields, holder.id):
                held[relation.source].insert(0, relation)
                if self.allows(holder):
                    held[relation.other].append(relation)
        relations = defaultdict(list)
        for end in held.keys() & printed.keys():
            on_sheet = {r.identity for r in held[end] if r.source == end and r.key != RELATIONS}
            for relation in distinct_relations(held[end]):
                far, outward = relation.far_end(end), relation.source == end
                if relation.identity not in on_sheet and far != end and (far in holders or not is_id(far)):
                    words = relation.words(outward) or f"{relation.words()} them:"
                    name = self.name(holders[far]) if far in holders else far
                    relations[end].append(PrintedRelation(words, name, relation.note, relation.secret))
        return {end: sorted(own) for end, own in relations.items()}

    def _with_items(self, record: Record, subject: Subject) -> Subject:
        """Put the items that someone holds at the head of their gear."""
        gear = load_sheet(record.sheet).fields.get(GEAR)
        if (
            not gear
            or gear.type != "table"
            or (not self.for_gm and (gear.gm_only or GEAR in secret_fields(record.fields)))
        ):
            return subject
        items = (things.held_by if self.for_gm else things.known_with)(self.campaign, record.id)
        rows = [
            {gear.columns[0].key: self.name(item), SECRET_ROW: not things.is_known(item, record.id)}
            for item in self.in_order(items)
        ]
        if not rows:
            return subject
        view, names = subject.view, {self.name(item) for item in items}
        return replace(
            subject,
            view=replace(view, fields=view.fields | {GEAR: rows + rows_field(view.fields, GEAR)}),
            relations=[r for r in subject.relations if r.other not in names or r.note or r.words != _HOLDS],
        )

    def large_picture(self, record: Record, longest_side: int) -> bytes | None:
        """Return a map's picture as a JPEG. The players' has its fog."""
        from pantheon_desktop.model.pictures import clean_jpeg

        pictures = self.campaign.read if self.for_gm else PlayerPictures(self.campaign.read)
        found = pictures.picture(record.fields["portrait"])
        return clean_jpeg(found[0], longest_side) if found else None

    def _peers(self, kinds: set[str]) -> Iterator[Record]:
        for shelf in self.campaign.shelves_of(sorted(kinds & {*self.campaign.kinds})):
            yield from filter(self.allows, self._on_shelf(shelf))

    def subjects(
        self, records: list[Record], linked: bool = False, map_side: int = MAP_SIDE
    ) -> list[Subject]:
        """Return the records as layouts take them. `linked` numbers them, and keeps the links between them."""
        view_of, fill = gm_view if self.for_gm else player_view, fill_for(self.campaign, self.for_gm)
        anchors = {record.id: str(at) for at, record in enumerate(records, 1)} if linked else {}
        linker = LinkResolver(cache(self.campaign.read.resolve), anchors.get) if linked else None
        relations, subjects = self._relations(records), []
        peers = partial(self._peers, {record.kind for record in records})
        trimmer = Trimmer(self.request.kept, peers, str if self.for_gm else self._filter.text)
        for record in records:
            source = trimmer.without_plugin_code(record) if self.for_gm else record
            view = trimmer.trimmed(view_of(source, self._read, linker, fill=fill))
            picture = self.large_picture(record, map_side) if record.kind == "map" and view.portrait else None
            aliases = record.aliases if self.for_gm else ()
            subject = Subject(
                view, anchors.get(record.id, ""), relations.get(record.id, []), picture, aliases
            )
            subject = self._with_items(record, subject)
            subjects.append(_with_all_members(subject) if record.kind == FACTION else subject)
            self._printed[record.id] = record
        return subjects

    def remarks(self) -> list[str]:
        """Return sentences for the GM on this file, and on what a players' copy leaves out."""
        secretive, blanked = [], []
        filtered = [] if self.for_gm else list(self._printed.values())
        for record in filtered:
            known = load_sheet(record.sheet).fields
            shown = {
                key: value for key, value in record.fields.items() if key in known and not known[key].gm_only
            }
            if shown != record.fields or hidden_spans(record.body):
                secretive.append(record.title)
            targets = filter(None, (self._read.get(value) for value in shown.values() if is_id(value)))
            blanked += [target.title for target in targets if not target.shared and not target.trashed]
        names = {
            "Secrets and GM-only fields are left out of: {}.": secretive,
            "Left blank where sheets name them, because they are not shared: {}.": blanked,
        }
        notes = list(self.notes)
        if passed_over := [*dict.fromkeys(self.unshared)]:
            # What is missing from a chosen adventure or nation is a surprise, so all of that is named.
            most = FEW_NAMES if self.request.ids is None else len(passed_over)
            notes.append(f"Left out because they are not shared: {listed(passed_over, most)}.")
        return notes + [
            note.format(listed([*dict.fromkeys(own)], FEW_NAMES)) for note, own in names.items() if own
        ]

    def shelf_title(self, shelf: str) -> str:
        known = self.campaign.shelves.get(shelf)
        return known.title if known else shelf.replace("_", " ").capitalize()
