"""Where the values that a query names lie, whatever a record's kind and sheet."""

from collections.abc import Container
from functools import lru_cache

from msgspec import Struct

from pantheon_desktop.model.field_words import FIELD_WORDS, MEMBERSHIP_WORDS, snake_key, title_key
from pantheon_desktop.model.other_keys import other_key
from pantheon_desktop.model.relations import MEMBER
from pantheon_desktop.model.sheets import DESIGNS, NUMERIC, Field, load_sheet, sheet_ids
from pantheon_desktop.model.values import FOLDER
from pantheon_desktop.rules.systems import GAMES

FIRST = ".first"  # after a field's name: only the first of its values
# The parts of a record itself: each one's title, and its values as JSON.
PARTS = {
    "name": ("Name", "json_array(r.name)"),
    "kind": ("Kind", "json_array(r.kind)"),
    "tag": ("Tags", "r.tags"),
    "aliases": ("Also called", "r.aliases"),
    "inside": ("Inside", "json_array(r.parent)"),
    "shared": ("Shared", "iif(r.shared, '[true]', '[false]')"),
}
LINKS, LINKED_FROM, HAS = "links", "linkedfrom", "has"
_PART_WORDS = {"tags": "tag", "alias": "aliases", "alsocalled": "aliases", "parent": "inside"}


class QueryField(Struct, frozen=True):
    """What a name in a query means."""

    name: str  # reduced to its letters
    title: str
    keys: tuple[str, ...] = ()  # that a record may store it under
    defined: tuple[tuple[str, Field], ...] = ()  # on sheets, with each sheet's id
    first_only: bool = False
    letters: str = ""  # a run-together name that is no sheet's key: `homeregion` also means `home_region`
    listed_by: str = ""  # of a membership, the only faction whose own list of members need be read

    def title_on(self, sheets: Container[str]) -> str:
        """Return its title on these sheets. Another's label would be wrong for an imported field of that key."""
        is_theirs = self.is_part or any(sheet in sheets for sheet, _ in self.defined)
        return self.title if is_theirs else Field(self.keys[0]).title

    @property
    def is_part(self) -> bool:
        return not self.keys

    @property
    def is_membership(self) -> bool:
        return self.name in MEMBERSHIP_WORDS

    @property
    def is_date(self) -> bool:
        return any(field.type == "date" for _, field in self.defined)

    @property
    def is_picture(self) -> bool:
        return any(field.type == "picture" for _, field in self.defined)

    @property
    def is_number(self) -> bool:
        return bool(self.defined) and all(
            f.type in (*NUMERIC, "decimal") or f.formula for _, f in self.defined
        )

    @property
    def is_built_in(self) -> bool:
        """Whether anyone may know of it, without seeing a record that has it."""
        public = (sheet in sheet_ids() and not field.gm_only for sheet, field in self.defined)
        return self.is_part or self.is_membership or any(public)


@lru_cache(maxsize=4)
def _by_letters(sheets: tuple[str, ...]) -> dict[str, list[tuple[str, Field]]]:
    other_words: dict[str, list[str]] = {}
    for words in (FIELD_WORDS, *(game.import_words for game in GAMES.values())):
        for key, others in words.items():
            other_words.setdefault(key, []).extend(others.split())
    found: dict[str, list[tuple[str, Field]]] = {}
    for sheet in sheets:
        for key, field in load_sheet(sheet).fields.items():
            joins = MEMBERSHIP_WORDS if field.type == "reference" and field.relation == MEMBER else ()
            for word in {title_key(key), title_key(field.title), *other_words.get(key, ()), *joins}:
                found.setdefault(word, []).append((sheet, field))
    return found


def query_field(written: str) -> QueryField:
    """Find a field by its key, its label, or a name that an import would have given to it.

    So a list goes on working when its records change their kind, or an imported field joins the sheet.
    """
    return _query_field(written, sheet_ids(), tuple(DESIGNS))


@lru_cache(maxsize=1024)
def _query_field(written: str, built_in: frozenset[str], designs: tuple[str, ...]) -> QueryField:
    first_only, written = written.endswith(FIRST), written.removesuffix(FIRST)
    name = _PART_WORDS.get(letters := title_key(written), letters)
    if name in PARTS or name in (LINKS, LINKED_FROM, HAS):
        return QueryField(name, PARTS.get(name, ("Links",))[0], first_only=first_only)
    defined = _by_letters((*sorted(built_in), *designs)).get(name, [])
    own = snake_key(written)
    # A field of that very key, on any sheet, comes before one that is only labelled so.
    keys = dict.fromkeys((own, name, *(field.key for _, field in defined), other_key(own)))
    titles = (field.title for sheet, field in defined if field.key == own and sheet in built_in)
    title = next(titles, None) or Field(own).title
    is_key = name == FOLDER or any(title_key(field.key) == name for _, field in defined)
    loose = "" if is_key or "_" in own else own
    usable = tuple(key for key in keys if '"' not in key)
    return QueryField(name, title, usable, tuple(defined), first_only, loose)
