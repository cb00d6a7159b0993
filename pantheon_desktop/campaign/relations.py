"""Reading and writing relations. Each is kept on the record that it starts from, and shows on both."""

from collections.abc import Iterable

from msgspec.structs import replace

from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields, Record, RecordSummary, is_id, rows_field
from pantheon_desktop.model.relations import (
    RELATIONS,
    STANCES,
    TYPES,
    Relation,
    columns_of,
    distinct_relations,
    own_relations,
    read_type,
    relation_fields,
)
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import fold
from pantheon_desktop.model.values import SECRET_ROW
from pantheon_desktop.store import field_queries

MAX_TYPE = 80


def entries(campaign: Campaign, ids: Iterable[str]) -> dict[str, RecordSummary]:
    return field_queries.summaries(campaign.read, ids)


def _held_by(record: Record) -> list[Relation]:
    return own_relations(load_sheet(record.sheet), record.fields, record.id)


def touching(campaign: Campaign, ids: Iterable[str]) -> list[Relation]:
    """List the relations that have one of these records at either end, and neither end in the trash."""
    wanted = set(ids)
    near = field_queries.near(
        campaign.read, wanted, lambda sheet: (f.key for f in relation_fields(load_sheet(sheet)))
    )
    found = [r for record in near for r in _held_by(record) if r.source in wanted or r.other in wanted]
    found.sort(key=lambda relation: relation.source not in wanted)  # Of two rows, a record shows its own.
    live = entries(campaign, {relation.other for relation in found})
    return distinct_relations(
        r for r in found if r.source != r.other and (r.other in live or not is_id(r.other))
    )


def of(campaign: Campaign, record_id: str) -> list[Relation]:
    return touching(campaign, [record_id])


def copies(campaign: Campaign, relation: Relation) -> list[Relation]:
    """List each row that says this, at either end, the last first so that they can be taken out in turn."""
    ends = filter(None, map(campaign.read.get, dict.fromkeys((relation.source, relation.other))))
    return [held for end in ends for held in reversed(_held_by(end)) if held.identity == relation.identity]


def _home(source: Record, other: Record, relation: Relation) -> Field:
    """Return the sheet's own table for this relation, as `rivals` is, or else the general one."""
    fields = load_sheet(source.sheet).fields
    for field in fields.values():
        # A table that reads backwards, as a faction's members do, would say the opposite.
        if field.relation and not field.locked and not field.gm_only and not read_type(field.relation)[1]:
            declared, (far, note) = read_type(field.relation)[0], columns_of(field)
            takes = any(c.key == far and (not c.kinds or other.kind in c.kinds) for c in field.columns)
            if (
                takes
                and (declared.name, declared.mutual) == (relation.type, relation.mutual)
                and (note or not relation.note)
            ):
                return field
    if RELATIONS not in fields:
        raise UserError(
            f"{source.title} has a sheet that this version does not know, so it takes no relations."
        )
    return fields[RELATIONS]


def _take_out(edit: Edit, relation: Relation) -> None:
    table = rows_field(edit.campaign.record(relation.source).fields, relation.key)
    edit.set(relation.source, {relation.key: [r for at, r in enumerate(table) if at != relation.row] or None})


def _stated(
    campaign: Campaign, source_id: str, other_id: str, type_name: str, mutual: bool | None
) -> Relation:
    """Return the relation as it is stored: "child of" becomes Parent, the other way round."""
    if source_id == other_id:
        raise UserError("A relation joins two different records.")
    if len(type_name) > MAX_TYPE:
        raise UserError(f"A relation’s type has at most {MAX_TYPE} characters. Put the rest in its note.")
    known, backwards = read_type(type_name)
    source, other = map(campaign.record, (other_id, source_id) if backwards else (source_id, other_id))
    return Relation(
        source.id, other.id, known.name, known.mutual and not backwards if mutual is None else mutual
    )


def _held_rows(campaign: Campaign, relation: Relation) -> list[Relation]:
    found = copies(campaign, relation)
    if fixed := next((held for held in found if held.row is None), None):
        raise UserError(f"{field_of(campaign, fixed)} already says that. Change it there.")
    return found


def _amend(edit: Edit, held: Relation, note: str, secret: bool) -> None:
    source = edit.campaign.record(held.source)
    field, table = load_sheet(source.sheet).fields[held.key], rows_field(source.fields, held.key)
    assert held.row is not None
    if note and not columns_of(field)[1]:
        raise UserError(f"{field_of(edit.campaign, held)} has no column for a note.")
    changed = {columns_of(field)[1]: note, SECRET_ROW: secret}
    table[held.row] = {k: v for k, v in (table[held.row] | changed).items() if v or k not in changed}
    edit.set(source.id, {held.key: table})


def add(
    edit: Edit,
    source_id: str,
    other_id: str,
    type_name: str,
    mutual: bool | None = None,
    note: str = "",
    secret: bool = True,
) -> Relation:
    """Add a relation.

    `mutual` left out follows the type. Adding one that is already there sets its secrecy, and adds to its
    note.
    """
    campaign, note = edit.campaign, note.strip()
    relation = replace(_stated(campaign, source_id, other_id, type_name, mutual), note=note, secret=secret)
    if found := _held_rows(campaign, relation):
        for held in found:
            extra = note if held is found[0] and not any(note in other.note for other in found) else ""
            _amend(edit, held, _joined([held.note, extra]), secret)
        return copies(campaign, relation)[0]
    source = campaign.record(relation.source)
    field = _home(source, campaign.record(relation.other), relation)
    far, note_key = columns_of(field)
    row: Fields = {far: relation.other, note_key: note, SECRET_ROW: secret}
    if field.key == RELATIONS:
        row |= {"type": relation.type, "mutual": relation.mutual}
    table = [*rows_field(source.fields, field.key), {key: value for key, value in row.items() if value}]
    edit.set(source.id, {field.key: table})
    return replace(relation, key=field.key, row=len(table) - 1)


def _joined(notes: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(filter(None, notes)))


def change(
    edit: Edit,
    old: Relation,
    source_id: str,
    other_id: str,
    type_name: str,
    mutual: bool,
    note: str,
    secret: bool,
) -> None:
    """Change a relation. Two rivals may each have a row, with a quarrel of their own. The other's is never lost."""
    found, note = _held_rows(edit.campaign, old), note.strip()
    if _stated(edit.campaign, source_id, other_id, type_name, mutual).identity == old.identity:
        for held in found:
            is_own = held == old
            _amend(
                edit,
                held,
                note if is_own else held.note,
                secret if is_own or secret != old.secret else held.secret,
            )
        return
    others = [held for held in found if held.note not in ("", old.note)]
    remove(edit, old)
    notes = _joined([note, *(held.note for held in others)])
    add(edit, source_id, other_id, type_name, mutual, notes, secret or any(held.secret for held in others))


def field_of(campaign: Campaign, relation: Relation) -> str:
    source = campaign.record(relation.source)
    field = load_sheet(source.sheet).fields.get(relation.key) or Field(relation.key)
    return f"The field {field.title} of {source.title}"


def remove(edit: Edit, relation: Relation) -> None:
    for held in _held_rows(edit.campaign, relation):
        _take_out(edit, held)


def toggle_stance(campaign: Campaign, one_id: str, other_id: str, stance: str) -> None:
    """Make two records allies, enemies or the like in place of what they were, or end that if they are already.

    A new stance is secret, and keeps the old one's note.
    """
    held = [
        r for r in of(campaign, one_id) if r.far_end(one_id) == other_id and r.mutual and r.type in STANCES
    ]
    ending = [relation for relation in held if relation.type == stance]
    notes = _joined(copy.note for relation in held for copy in copies(campaign, relation))
    names = f"{campaign.name_of(one_id)} and {campaign.name_of(other_id)}"
    with campaign.edit(f"Change how {names} stand") as edit:
        for relation in ending or held:
            remove(edit, relation)
        if not ending:
            add(edit, one_id, other_id, stance, True, notes)


def own_types(campaign: Campaign) -> list[str]:
    """List the types that the GM has made up."""
    names = {read_type(name)[0].name for name in field_queries.cells(campaign.read, RELATIONS, "type")}
    return sorted((name for name in names if fold(name) not in TYPES), key=fold)


def copy_mutual(edit: Edit, original_id: str, copy_id: str) -> None:
    """Give a duplicate the mutual relations of its original, whichever end holds them."""
    for relation in of(edit.campaign, original_id):
        if (
            relation.mutual
            and relation.other == original_id
            and relation.source != copy_id
            and relation.row is not None
        ):
            add(edit, copy_id, relation.source, relation.type, True, relation.note, relation.secret)


def sentence(campaign: Campaign, relation: Relation) -> str:
    """Describe the relation, as in "Zeus: parent of Athena"."""
    other = campaign.name_of(relation.other) if is_id(relation.other) else relation.other
    words = relation.words()
    return f"{campaign.name_of(relation.source)}: {words[:1].lower()}{words[1:]} {other}"
