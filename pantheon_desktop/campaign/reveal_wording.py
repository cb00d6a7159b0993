"""How a reveal is worded in the log, and how it is recognised there later."""

import zlib

from pantheon_desktop.audience.player_filter import PlayerFilter, is_public
from pantheon_desktop.campaign import relations
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.markup.links import Link, plain_words, rewrite_links
from pantheon_desktop.markup.mentions import flattened
from pantheon_desktop.model.maps import PINS
from pantheon_desktop.model.records import Fields, Record, rows_field
from pantheon_desktop.model.relations import Relation, own_relations
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import shortened
from pantheon_desktop.model.values import SECRET_ROW, show_value

TOPIC = "secret"
LEARNED = "They learned: "
WAS_SHARED = "was shared"  # in a log row's data: whether its record was, at the time
LONGEST_LOGGED = 400


def one_line(lines: list[str]) -> str:
    return shortened(" ".join(filter(None, map(flattened, lines))), LONGEST_LOGGED)


def fingerprint(campaign: Campaign, line: str) -> int:
    """Return a checksum of a line's words and of whom it links to, which a rename leaves as it is."""

    def target(link: Link) -> str:
        entry = campaign.read.resolve(link)
        return entry.id if entry else link.words

    return zlib.crc32(flattened(rewrite_links(line, target)).encode())


def relation_in(record: Record, key: str, at: int) -> Relation | None:
    held = own_relations(load_sheet(record.sheet), record.fields, record.id)
    return next((relation for relation in held if (relation.key, relation.row) == (key, at)), None)


def row_subject(record: Record, key: str, at: int) -> object:
    """Return what a row is about: a pin's record, or the far end of a relation."""
    if relation := relation_in(record, key, at):
        return relation.other
    field, table = load_sheet(record.sheet).fields.get(key), rows_field(record.fields, key)
    return table[at].get(field.columns[0].key) if field and field.columns and at < len(table) else None


def row_words(campaign: Campaign, field: Field, row: Fields) -> str:
    cells = (
        row.get(c.key)
        for c in field.columns
        if c.searched and c.type not in ("number", "flag") and c.key != "icon"
    )
    return plain_words(", ".join(dict.fromkeys(show_value(cell, campaign.name_of) for cell in cells if cell)))


def row_wording(campaign: Campaign, record: Record, field: Field, at: int) -> tuple[str, str | None]:
    """Return the log's words for the GM and for players, who get none if the row names something hidden."""
    row = rows_field(record.fields, field.key)[at]
    seen = PlayerFilter(campaign.read).row(record, field, row | {SECRET_ROW: False})
    if relation := relation_in(record, field.key, at):
        words = f"They learned of {relations.sentence(campaign, relation)}"
        return words, words if seen and is_public(record) else None
    verb, joint = ("found", "on") if field.key == PINS else ("learned of", "in")
    where = f" {joint} {record.title}"
    known = row_words(campaign, field, seen)
    public = f"They {verb} {known}{where if is_public(record) else ''}" if known else None
    return f"They {verb} {row_words(campaign, field, row) or 'something'}{where}", public
