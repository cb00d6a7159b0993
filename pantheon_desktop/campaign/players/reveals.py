"""Revealing a secret where it stands. The log keeps what the players were told, for their recap."""

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.audience.player_filter import is_public
from pantheon_desktop.campaign import records, relations
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.reveal_wording import (
    LEARNED,
    LONGEST_LOGGED,
    TOPIC,
    WAS_SHARED,
    fingerprint,
    one_line,
    relation_in,
    row_subject,
    row_wording,
    row_words,
)
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.markup.mentions import flattened
from pantheon_desktop.markup.revealing import unmarked, with_revealed
from pantheon_desktop.markup.secrets import hidden_spans, secret_spans, without_secrets
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.maps import PINS
from pantheon_desktop.model.records import Record, is_id, rows_field
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import listed
from pantheon_desktop.model.values import HEARD, SECRET_ROW, secret_fields

BODY = "@body"


class Secret(Struct, frozen=True):
    """A secret block, row or rumour that can be revealed."""

    record: str
    key: str  # a field, or BODY
    at: int  # a row, or a place in the text
    sort: str
    words: str


def _text(record: Record, key: str) -> str:
    return record.body if key == BODY else str(record.fields.get(key, ""))


def _unshared(campaign: Campaign, *ids: object) -> list[str]:
    found = (campaign.read.get(record_id) for record_id in ids if is_id(record_id))
    return [record.title for record in found if record and not is_public(record)]


def _outcome(waiting: list[str]) -> str:
    if not waiting:
        return "Revealed, and noted in the log. Undo takes it back."
    return f"Revealed, but players see it only once {listed(waiting)} {'are' if waiting[1:] else 'is'} shared too."


def reveal_block(campaign: Campaign, record_id: str, key: str, at: int) -> str:
    """Turn the secret block at this place in a text into ordinary text. Return a sentence for the GM."""
    record = campaign.record(record_id)
    changed, (start, end) = with_revealed(_text(record, key), at)
    field = load_sheet(record.sheet).fields.get(key)
    if field and (field.gm_only or key in secret_fields(record.fields)):
        raise UserError(f"All of {field.title} is the GM’s alone. Move the words to the text to reveal them.")
    # A comment may begin before the block, so what is still hidden is judged in the whole text.
    pieces, done = [], start
    for first, last in hidden_spans(changed):
        if last > start and first < end:
            pieces.append(changed[done:first])
            done = last
    lines = [
        line
        for line in without_secrets("".join([*pieces, changed[done:end]])).splitlines()
        if flattened(line)
    ]
    sentence = one_line(lines)
    data = {
        # The words are in the sentence alone, where a purge finds them.
        "lines": [[len(flattened(line)), fingerprint(campaign, line)] for line in lines[:LONGEST_LOGGED]],
        WAS_SHARED: is_public(record),
    }
    with campaign.edit(f"Reveal a secret of {record.title}") as edit:
        if key == BODY:
            records.update(edit, record_id, body=changed)
        else:
            records.update(edit, record_id, {key: changed})
        if sentence:
            edit.log(TOPIC, LEARNED + sentence, record_id, data=data, public=LEARNED + sentence)
    if sentence and not is_public(record):
        return f"Revealed, and noted for the players’ recap. The rest of {record.title} is still yours alone."
    return _outcome(_unshared(campaign, record_id))


def unshared_subject(campaign: Campaign, record: Record, key: str, at: int) -> Record | None:
    """Return the unshared record that a row is about.

    Until it is shared, revealing the row shows players nothing.
    """
    found = campaign.read.get(str(subject)) if is_id(subject := row_subject(record, key, at)) else None
    return found if found and not found.shared and not found.trashed else None


def _flag(edit: Edit, record_id: str, key: str, at: int, flag: str, value: bool) -> None:
    table = rows_field(edit.campaign.record(record_id).fields, key)
    table[at] = {name: cell for name, cell in table[at].items() if name != flag} | (
        {flag: True} if value else {}
    )
    records.update(edit, record_id, {key: table})


def reveal_row(
    campaign: Campaign, record_id: str, key: str, at: int, revealed: bool = True, share: bool = False
) -> str:
    """Reveal a pin, relation or other row, or make it secret again. Return a sentence for the GM.

    `share` also shares the record that it awaits. Hiding it again in the same game session unlogs it.
    """
    record = campaign.record(record_id)
    field, table = load_sheet(record.sheet).fields.get(key), rows_field(record.fields, key)
    if field is None or at not in range(len(table)):
        raise UserError("That row is no longer there.")
    if field.gm_only:
        raise UserError(f"All of {field.title} is the GM’s alone, so a row of it cannot be revealed.")
    to_share = unshared_subject(campaign, record, key, at) if share else None
    relation = relation_in(record, key, at)
    # Two rivals may each list the other, and either row would give the secret away.
    copies = relations.copies(campaign, relation) if relation else []
    places = [(c.source, c.key, c.row) for c in copies if c.row is not None] or [(record_id, key, at)]
    subject = row_words(campaign, field, table[at])[:60]
    with campaign.edit(f"{'Reveal' if revealed else 'Hide'} {subject} in {record.title}") as edit:
        if to_share:
            records.update(edit, to_share.id, shared=True)
        words, public = row_wording(campaign, record, field, at)
        for place in places:
            _flag(edit, *place, SECRET_ROW, not revealed)
        if revealed and (to_share or table[at].get(SECRET_ROW)):
            data = {"key": key, "subject": row_subject(record, key, at), WAS_SHARED: is_public(record)}
            edit.log(TOPIC, words, record_id, data=data, public=public)
        if not revealed:
            for earlier in campaign.read.log.about(record_id, TOPIC):
                if (earlier.session, earlier.text) == (campaign.session_id, words):
                    edit.rewrite_log(replace(earlier, text=""))
    if not revealed:
        return "It is secret again."
    return _outcome(_unshared(campaign, record_id, row_subject(record, key, at)))


def secrets_of(campaign: Campaign, record: Record) -> list[Secret]:
    """List all that is waiting to be revealed on a record's page, relations that start elsewhere included."""
    fields, found = load_sheet(record.sheet).fields, []
    for key in (BODY, *(key for key, field in fields.items() if field.type == "prose" and not field.gm_only)):
        text = _text(record, key)
        for start, end in secret_spans(text):
            found.append(
                Secret(record.id, key, start, "Secret", one_line(unmarked(text[start:end]).splitlines()))
            )
    for key, field in fields.items():
        for at, row in enumerate(rows_field(record.fields, key)):
            if any(column.key == HEARD for column in field.columns):
                if row.get("name") and not row.get(HEARD):
                    found.append(
                        Secret(record.id, key, at, field.columns[0].title, plain_words(str(row["name"])))
                    )
            elif key == PINS:
                if row.get(SECRET_ROW) or unshared_subject(campaign, record, key, at):
                    found.append(Secret(record.id, key, at, "Pin", row_words(campaign, field, row)))
            elif row.get(SECRET_ROW) and not field.gm_only and not relation_in(record, key, at):
                found.append(Secret(record.id, key, at, field.title, row_words(campaign, field, row)))
    for relation in relations.of(campaign, record.id):
        if (
            not relation.secret or relation.row is None
        ):  # One that a former kind left has no row, and no field.
            continue
        if not load_sheet(campaign.record(relation.source).sheet).fields[relation.key].gm_only:
            words = relations.sentence(campaign, relation)
            found.append(Secret(relation.source, relation.key, relation.row, "Relation", words))
    return found


def reveal(campaign: Campaign, secret: Secret, share: bool = False) -> str:
    field = load_sheet(campaign.record(secret.record).sheet).fields.get(secret.key)
    if field is None or field.type == "prose":
        return reveal_block(campaign, secret.record, secret.key, secret.at)
    if not any(column.key == HEARD for column in field.columns):
        return reveal_row(campaign, secret.record, secret.key, secret.at, share=share)
    with campaign.edit(f"Reveal a {secret.sort.lower()}") as edit:
        _flag(edit, secret.record, secret.key, secret.at, HEARD, True)
    return _outcome([])
