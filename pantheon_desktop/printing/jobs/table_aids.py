"""The small layouts for the table: party, cards, tents, screen, worksheet and primer."""

from pantheon_desktop.model.records import Record
from pantheon_desktop.printing.jobs.catalogue import GAME, TABLE
from pantheon_desktop.printing.jobs.gathering import Gathering
from pantheon_desktop.printing.layouts import cards, gm_screen, party, primer, worksheets

GODS_ON_A_SCREEN = 14  # with more gods than this, only those who have noticed someone


def _extras(gathering: Gathering, start: str) -> list[str]:
    return [extra.removeprefix(start) for extra in gathering.order.extras if extra.startswith(start)]


def _some(gathering: Gathering, lacking: str) -> list[Record]:
    if records := gathering.chosen():
        return records
    raise gathering.nothing(lacking)


def gather_party(gathering: Gathering) -> None:
    records = _some(gathering, "the party is empty, since no active character has a player")
    gathering.parts += party.party_pages(gathering.subjects(records), gathering.edition)


def _add_tents(gathering: Gathering, records: list[Record]) -> None:
    known = Gathering(gathering.campaign, gathering.order, for_gm=False).subjects(records)
    own = gathering.subjects(records) if gathering.for_gm else known
    if records:
        gathering.parts.append(cards.tents([*zip(known, own, strict=True)], gathering.edition))


def gather_cards(gathering: Gathering) -> None:
    heroes = gathering.on("party") if gathering.order.ids is None and gathering.order.tents else []
    records = gathering.chosen() if heroes else _some(gathering, "there are no people, gods or items yet")
    if records:
        gathering.parts.append(cards.deck(gathering.subjects(records), gathering.edition))
    if gathering.order.tents:
        _add_tents(gathering, [record for record in (*heroes, *records) if record.kind in cards.FIGHTERS])


def gather_tents(gathering: Gathering) -> None:
    _add_tents(gathering, _some(gathering, "there are no heroes or creatures yet"))


def gather_screen(gathering: Gathering) -> None:
    heroes = gathering.subjects(gathering.on("party")) if gathering.for_gm else []
    gods = [god.title for god in gathering.campaign.read.entries(["deity"])] if heroes else []
    tables = gathering.subjects(gathering.chosen())
    if len(gods) > GODS_ON_A_SCREEN:
        gods = []
    gathering.parts.append(
        gm_screen.inserts(gathering.edition, heroes, gods, tables, _extras(gathering, TABLE))
    )


def gather_worksheet(gathering: Gathering) -> None:
    systems = _extras(gathering, GAME) or [gathering.edition.system]
    lists_gods = any(gathering.edition.print_matter(system).lists_gods for system in systems)
    gods = gathering.subjects(gathering.on("deity")) if lists_gods else []
    gathering.parts += [worksheets.worksheet(system, gathering.edition, gods) for system in systems]


def gather_primer(gathering: Gathering) -> None:
    records = gathering.chosen()
    shelves: dict[str, list[Record]] = {shelf: [] for shelf in gathering.campaign.shelves}
    for record in records:
        shelves.setdefault(record.shelf, []).append(record)
    if not records:
        gathering.notes.append(
            "The primer has no gods, nations or places yet. Share those that players know."
        )
    maps = gathering.subjects(shelves.pop("map"))
    titled = {gathering.shelf_title(shelf): gathering.subjects(own) for shelf, own in shelves.items() if own}
    gathering.parts.append(primer.primer(gathering.edition, titled, maps))
