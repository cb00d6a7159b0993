"""Typed links between two records, and how each reads from either end."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.model.former_kinds import FORMER_KINDS, former_kinds
from pantheon_desktop.model.records import Fields, as_rows
from pantheon_desktop.model.sheets import Field, Sheet, load_sheet
from pantheon_desktop.model.text import fold
from pantheon_desktop.model.values import SECRET_ROW

RELATIONS = "relations"  # the table that every sheet has
RIVAL, ALLY, RELATED, MEMBER = "Rival", "Ally", "Related", "Member"
STANCES = (ALLY, "Friend", "Neutral", "Wary", RIVAL, "Enemy")  # from best to worst


class RelationType(Struct, frozen=True):
    """A sort of relation, with its wording from each end."""

    name: str
    forward: str
    backward: str  # empty if it has no words from the far end
    mutual: bool = False  # as a rule
    tone: str = "plain"


TYPES = {
    fold(known.name): known
    for known in (
        RelationType(ALLY, "Ally of", "Seen as an ally by", True, "good"),
        RelationType("Friend", "Friend of", "Seen as a friend by", True, "good"),
        RelationType("Trade", "Trades with", "Gets trade from", True, "good"),
        RelationType("Neutral", "Neutral towards", "Left alone by", True),
        RelationType("Wary", "Wary of", "Distrusted by", True, "mixed"),
        RelationType(RIVAL, "Rival of", "Seen as a rival by", True, "hurt"),
        RelationType("Enemy", "Enemy of", "Seen as an enemy by", True, "hurt"),
        RelationType("Parent", "Parent of", "Child of"),
        RelationType("Sibling", "Sibling of", "Sibling of", True),
        RelationType("Spouse", "Married to", "Married to", True),
        RelationType("Loves", "Loves", "Loved by", tone="good"),
        RelationType("Fears", "Fears", "Feared by", tone="mixed"),
        RelationType("Serves", "Serves", "Served by"),
        RelationType("Worships", "Worships", "Worshipped by"),
        RelationType("Rules", "Rules", "Ruled by"),
        RelationType("Vassal", "Vassal of", "Overlord of"),
        RelationType(MEMBER, "Member of", "Has as a member"),
        RelationType("Holds", "Holds", "Held by"),
        RelationType(RELATED, "Related to", "Related to", True),
    )
}
_OTHER_NAMES = {
    "friendly": "friend of",
    "suspicion": "wary of",
    "child": "child of",
    "overlord": "overlord of",
    "suzerain": "overlord of",
}
# Each way of writing a type, and whether it is written from the far end.
_SPELLINGS = {fold(known.backward): (known, True) for known in TYPES.values()} | {
    fold(words): (known, False) for known in TYPES.values() for words in (known.name, known.forward)
}


def read_type(text: str) -> tuple[RelationType, bool]:
    """Return the type that the text names, and whether it names it backwards, as "child of" does.

    The GM's own may give both readings: "Teaches / Pupil of".
    """
    key = fold(text) or fold(RELATED)
    if known := _SPELLINGS.get(_OTHER_NAMES.get(key, key)):
        return known
    name = " ".join(text.split())
    forward, _, backward = (_capital(part.strip()) for part in name.partition(" / "))
    return RelationType(f"{forward} / {backward}" if backward else forward, forward, backward), False


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


class Relation(Struct, frozen=True):
    """A link between two records.

    Its ends are ids in a campaign, and names in a view. `other` may also be words that name no record.
    """

    source: str
    other: str
    type: str
    mutual: bool = False
    note: str = ""
    secret: bool = False
    key: str = RELATIONS  # the field of the source that holds it
    row: int | None = None  # its place in that field, if that is a table

    @property
    def tone(self) -> str:
        return read_type(self.type)[0].tone

    @property
    def identity(self) -> tuple[str, ...]:
        """A key that is equal for two rows that say the same thing, whichever end holds them."""
        known, backwards = read_type(self.type)
        ends = [self.other, self.source] if backwards else [self.source, self.other]
        return fold(known.name), str(self.mutual), *(sorted(ends) if self.mutual else ends)

    def far_end(self, end: str) -> str:
        return self.other if end == self.source else self.source

    def words(self, outward: bool = True) -> str:
        """Return what stands before the far end's name: "Parent of" outward, and "Child of" from the other end."""
        known, backwards = read_type(self.type)
        return known.forward if self.mutual or outward != backwards else known.backward

    def from_far_end(self) -> Fields:
        """Return the row that says the same on the other record."""
        known, backwards = read_type(self.type)
        if self.mutual or backwards:
            name = known.name
        elif fold(known.name) in TYPES:
            name = known.backward
        else:
            name = f"{known.backward or TYPES[fold(RELATED)].forward} / {known.forward}"
        row = {"other": self.source, "type": name, "mutual": self.mutual, "note": self.note}
        return {key: cell for key, cell in (row | {SECRET_ROW: self.secret}).items() if cell}

    def describe(self, far_name: str, outward: bool = True) -> str:
        """Return one line, as it reads on the source if `outward`, and otherwise on the other record."""
        words = self.words(outward)
        return f"{words} {far_name}" if words else f"{far_name} ({self.words().lower()} them)"


def relation_fields(sheet: Sheet) -> list[Field]:
    return [field for field in sheet.fields.values() if field.relation or field.key == RELATIONS]


def columns_of(field: Field) -> tuple[str, str]:
    """Return the columns of a table that hold the far end and the note. Either may be missing."""
    if field.key == RELATIONS:
        return "other", "note"
    far, note = (next((c.key for c in field.columns if c.type == t), "") for t in ("reference", "text"))
    return far, note


def own_relations(sheet: Sheet, fields: Fields, source: str = "") -> list[Relation]:
    """List the relations that start from this record. On a players' view, those that players may see.

    Those whose `key` is not RELATIONS come from a field that the sheet already shows.
    """
    held = [
        found for field in relation_fields(sheet) for found in _held_in(field, fields.get(field.key), source)
    ]
    return [*held, *_left_over(sheet, fields, source)] if FORMER_KINDS in fields else held


def _left_over(sheet: Sheet, fields: Fields, source: str) -> Iterator[Relation]:
    """Yield the relations in fields that only the sheet of a former kind has. They are GM-only, like those fields."""
    sheets = (load_sheet(former.sheet) for former in former_kinds(fields))
    left = {field.key: field for old in sheets for field in relation_fields(old)}
    for key in sorted(left.keys() - sheet.fields.keys()):
        yield from (replace(r, secret=True, row=None) for r in _held_in(left[key], fields.get(key), source))


def _held_in(field: Field, value: object, source: str) -> Iterator[Relation]:
    declared, backwards = read_type(field.relation)
    type_name = declared.backward if backwards else declared.name
    if field.type == "reference" and isinstance(value, str) and value:
        yield Relation(source, value, type_name, declared.mutual, "", field.gm_only, field.key)
    if field.type == "references":
        for one in value if isinstance(value, list) else [value]:
            if isinstance(one, str) and one:
                yield Relation(source, one, type_name, declared.mutual, "", field.gm_only, field.key)
    far, note = columns_of(field)
    for at, row in enumerate(as_rows(value)):
        if not isinstance(other := row.get(far), str) or not other:
            continue
        typed = field.key == RELATIONS
        yield Relation(
            source,
            other,
            str(row.get("type") or RELATED) if typed else type_name,
            row.get("mutual") is True if typed else declared.mutual,
            str(row.get(note) or ""),
            field.gm_only or bool(row.get(SECRET_ROW)),
            field.key,
            at,
        )


def distinct_relations(relations: Iterable[Relation]) -> list[Relation]:
    """Drop repeats, such as two rivals who list each other. The relation is secret only if both rows are."""
    found: dict[tuple[str, ...], Relation] = {}
    for relation in relations:
        first = found.setdefault(relation.identity, relation)
        if (first.secret, not first.note) > (relation.secret, not relation.note):
            found[relation.identity] = relation
    return list(found.values())
