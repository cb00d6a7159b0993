"""Choosing what goes into a PDF, and for whom."""

from collections.abc import Iterable

from msgspec import Struct

from pantheon_desktop.documents.blocks import Binder
from pantheon_desktop.documents.sheets import lay_out, standing_grid
from pantheon_desktop.documents.views import PlayerView, View, gm_view, player_view
from pantheon_desktop.markup.secrets import hidden_spans
from pantheon_desktop.model.records import Fields, Reader, Record, is_id
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import listed
from pantheon_desktop.rules.rulebook import Rulebook

LETTER_COUNTRIES = frozenset(
    {"US", "CA", "MX", "PH", "CL", "CO", "CR", "GT", "PA", "PR", "SV", "VE", "NI", "BZ"}
)


class PrintOptions(Struct, frozen=True):
    for_gm: bool = False
    paper: str = "a4"
    ink_wounds: bool = False
    fresh_leaf: bool = False


class PrintJob(Struct, frozen=True):
    """Plain values, which another process can turn into a PDF. For players they are already filtered."""

    title: str
    views: list[View]
    options: PrintOptions
    house_rules: Fields
    system: str
    divine: bool

    def binder(self) -> Binder:
        rules, options = Rulebook(self.house_rules), self.options
        documents = [lay_out(view, rules, self.divine, options.ink_wounds) for view in self.views]
        documents += standing_grid(self.views, rules)
        for document in documents:
            document.ornament = "meander" if self.system == "agon-d6" else "lozenge"
        audience = "GM’s copy" if options.for_gm else "Player copy"
        return Binder(self.title, audience, documents, options.paper, options.fresh_leaf)


def paper_for(locale_name: str) -> str:
    return "letter" if locale_name.partition("_")[2][:2] in LETTER_COUNTRIES else "a4"


def blank_view(kind: str, sheet_id: str) -> View:
    return PlayerView(kind, sheet_id, "", {}, "")


def print_job(
    title: str,
    settings: Record,
    reader: Reader,
    records: Iterable[Record],
    options: PrintOptions,
    blanks: Iterable[View] = (),
) -> PrintJob:
    view = gm_view if options.for_gm else player_view
    fields = settings.fields
    views = [*(view(record, reader) for record in records), *blanks]
    house_rules = {key: value for key, value in fields.items() if "." in key}
    return PrintJob(
        title, views, options, house_rules, str(fields.get("system")), fields.get("divine") is True
    )


def omissions(records: Iterable[Record], reader: Reader) -> list[str]:
    """Sentences for the GM on what the players' copy leaves out."""
    secretive, unshared = [], []
    for record in records:
        known = load_sheet(record.sheet).fields
        shown = {
            key: value for key, value in record.fields.items() if key in known and not known[key].gm_only
        }
        if shown != record.fields or hidden_spans(record.body):
            secretive.append(record.title)
        targets = (reader.get(value) for value in shown.values() if is_id(value))
        unshared += [target.title for target in targets if target and not target.shared]
    notes = {
        "Secrets and GM-only fields are left out of: {}.": secretive,
        "Left blank where sheets name them, because they are not shared: {}.": unshared,
    }
    return [note.format(listed(list(dict.fromkeys(names)), 6)) for note, names in notes.items() if names]
