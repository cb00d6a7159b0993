"""The small layouts for the table: party, cards, tents, screen, worksheet, letters and primer."""

from pantheon_desktop.markup.blocks import parse_blocks
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.text import listed
from pantheon_desktop.printing.jobs.catalogue import GAME, TABLE
from pantheon_desktop.printing.jobs.collector import Collector
from pantheon_desktop.printing.layouts import cards, gm_screen, party, primer, worksheets
from pantheon_desktop.printing.layouts.blocks import Letter, Prose
from pantheon_desktop.rules.stat_blocks import FIGHTERS

GODS_ON_A_SCREEN = 14  # with more gods than this, only those who have noticed someone


def _extras(collector: Collector, start: str) -> list[str]:
    return [extra.removeprefix(start) for extra in collector.request.extras if extra.startswith(start)]


def _some(collector: Collector, lacking: str) -> list[Record]:
    if records := collector.chosen():
        return records
    raise collector.nothing_to_print(lacking)


def gather_party(collector: Collector) -> None:
    records = _some(collector, "the party is empty, since no active character has a player")
    collector.parts += party.party_pages(collector.subjects(records), collector.edition)


def _add_tents(collector: Collector, records: list[Record]) -> None:
    known = Collector(collector.campaign, collector.request, for_gm=False).subjects(records)
    own = collector.subjects(records) if collector.for_gm else known
    if records:
        collector.parts.append(cards.tents([*zip(known, own, strict=True)], collector.edition))


def gather_cards(collector: Collector) -> None:
    heroes = collector.heroes() if collector.request.ids is None and collector.request.tents else []
    records = collector.chosen() if heroes else _some(collector, "there are no people, gods or items yet")
    if records:
        collector.parts.append(cards.deck(collector.subjects(records), collector.edition))
    if collector.request.tents:
        _add_tents(collector, [record for record in (*heroes, *records) if record.kind in FIGHTERS])


def gather_tents(collector: Collector) -> None:
    _add_tents(collector, _some(collector, "there are no heroes or creatures yet"))


def gather_screen(collector: Collector) -> None:
    heroes = collector.subjects(collector.heroes()) if collector.for_gm else []
    gods = [god.title for god in collector.campaign.read.summaries(["deity"])] if heroes else []
    tables = collector.subjects(collector.chosen())
    if len(gods) > GODS_ON_A_SCREEN:
        gods = []
    collector.parts.append(
        gm_screen.inserts(collector.edition, heroes, gods, tables, _extras(collector, TABLE))
    )


def gather_worksheet(collector: Collector) -> None:
    systems = _extras(collector, GAME) or [collector.edition.system]
    lists_gods = any(collector.edition.print_matter(system).lists_gods for system in systems)
    gods = collector.subjects(collector.on_shelves("deity")) if lists_gods else []
    collector.parts += [worksheets.worksheet(system, collector.edition, gods) for system in systems]


def gather_letters(collector: Collector) -> None:
    views = [
        subject.view for subject in collector.subjects(_some(collector, "the campaign has no record yet"))
    ]
    collector.parts += [
        Letter(v.title, Prose(parse_blocks(v.body), False, v.pictures)) for v in views if v.body
    ]
    if not collector.parts:
        raise collector.nothing_to_print(
            "a letter is a record’s text, and this has none that players may read"
        )
    if silent := [view.title for view in views if not view.body]:
        collector.notes.append(f"Left out because they have no text for players: {listed(silent)}.")


def gather_primer(collector: Collector) -> None:
    records = collector.chosen()
    shelves: dict[str, list[Record]] = {shelf: [] for shelf in collector.campaign.shelves}
    for record in records:
        shelves.setdefault(record.shelf, []).append(record)
    if not records:
        collector.notes.append(
            "The primer has no gods, nations or places yet. Share those that players know."
        )
    maps = collector.subjects(shelves.pop("map"))
    titled = {collector.shelf_title(shelf): collector.subjects(own) for shelf, own in shelves.items() if own}
    collector.parts.append(primer.primer(collector.edition, titled, maps))
