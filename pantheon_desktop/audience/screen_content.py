"""What is on the player screen, as plain values with nothing secret in them."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from pantheon_desktop.audience.player_filter import Fill, PlayerFilter, is_public
from pantheon_desktop.audience.turn_order import TurnOrder
from pantheon_desktop.audience.views import PlayerView, player_view
from pantheon_desktop.markup.boilerplate import Boilerplate, is_form
from pantheon_desktop.markup.headings import without_title
from pantheon_desktop.markup.inline import PICTURE
from pantheon_desktop.markup.plugins import without_bookkeeping
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.maps import PINS, Pin, Scale, pins_in, scale_of
from pantheon_desktop.model.records import Record, RecordReader, int_field
from pantheon_desktop.model.regions import REGIONS, Region, regions_in
from pantheon_desktop.model.sheets import load_sheet


class ShownRoll(Struct, frozen=True):
    """A roll as players see it."""

    who: str
    what: str
    result: int
    words: str
    tone: str
    faces: tuple[tuple[int, bool], ...]  # each die, and whether it counted


class Exhibit(Struct, frozen=True):
    """The record, picture or map that is on show."""

    title: str = ""
    facts: str = ""
    body: str = ""
    pictures: dict[str, bytes] = {}  # those that the body shows
    picture: str = ""  # the key of its main one
    is_map: bool = False
    pins: tuple[Pin, ...] = ()
    scale: Scale | None = None
    regions: tuple[Region, ...] = ()


class ScreenContent(Struct, frozen=True):
    """Everything on the player screen."""

    title: str = ""
    date: str = ""
    exhibit: Exhibit | None = None
    order: TurnOrder = TurnOrder()
    rolls: tuple[ShownRoll, ...] = ()  # the latest first


def main_picture(record: Record, reader: RecordReader) -> str:
    """Return the digest of the portrait, or else of the first picture that players may see, or ""."""
    shown = PlayerFilter(reader).record(record.with_fields({PINS: None, REGIONS: None}))
    keys = [str(shown.fields.get("portrait", "")), *PICTURE.findall(shown.body)]
    return next((key for key in keys if key and reader.thumbnail(key)), "")


def _facts(view: PlayerView) -> str:
    header = (f for s in load_sheet(view.sheet).sections if s.layout == "header" for f in s.fields)
    values = (view.fields.get(f.key) for f in header if f.key not in ("player", "status") and not f.quiet)
    return " · ".join(value for value in values if isinstance(value, str))


def shared_boilerplate(shared_texts: Iterable[str], known: PlayerFilter) -> Boilerplate:
    """Find the lines that templates left in what players may read of these texts."""
    forms = (known.text(text) for text in shared_texts if is_form(text))
    return Boilerplate(filter(is_form, forms))  # A heading inside a secret must make no difference.


def _handout_text(view: PlayerView, boilerplate: Callable[[], Boilerplate]) -> str:
    """Return the text without a template's words or empty parts. A lone heading is a sign to show, and stays."""
    if "\n" not in view.body.strip():
        return view.body
    text = without_bookkeeping(view.body)
    return without_title((boilerplate() if is_form(text) else Boilerplate()).trim(text), view.title)


def exhibit_of(
    record: Record | None,
    reader: RecordReader,
    picture_only: bool,
    fill: Fill,
    boilerplate: Callable[[], Boilerplate],
) -> Exhibit | None:
    """Return what to show of a record, if anything. Of one that is not shared, only the picture can be shown."""
    if record is None or record.trashed or not (picture_only or is_public(record)):
        return None
    picture = main_picture(record, reader)
    if picture_only:
        return Exhibit(picture=picture) if picture else None
    view = player_view(record, reader, with_portrait=False, fill=fill)
    has_portrait = view.fields.pop("portrait", None) == picture
    if record.kind == "map" and has_portrait:
        pins, scale = tuple(pins_in(view.fields)), scale_of(view.fields)
        return Exhibit(
            view.title,
            picture=picture,
            is_map=True,
            pins=pins,
            scale=scale,
            regions=tuple(regions_in(view.fields)),
        )
    body = _handout_text(view, boilerplate)
    if picture and not PICTURE.sub("", body).strip():
        return Exhibit(view.title, picture=picture)
    return Exhibit(view.title, _facts(view), body, view.pictures, picture if has_portrait else "")


def roll_of(entry: LogEntry, reader: RecordReader) -> ShownRoll | None:
    """Return a logged roll as players see it.

    It names only a shared character in plain sight, and omits the effects.
    """
    data = entry.data
    if entry.topic != "roll" or "result" not in data:
        return None
    roller = reader.get(entry.record) if entry.record else None
    named = roller is not None and is_public(roller) and not data.get("unseen")
    who = public_text(roller.title) if roller and named else "The GM"
    in_the_open = is_hero_roll(entry, reader) or not (roller or data.get("unseen"))
    what = public_text(str(data.get("check", ""))) if in_the_open else ""
    faces = tuple((face, at not in data.get("dropped", ())) for at, face in enumerate(data.get("faces", ())))
    return ShownRoll(
        who, what, int_field(data, "result"), data.get("words", ""), data.get("tone", "plain"), faces
    )


def is_hero_roll(entry: LogEntry, reader: RecordReader) -> bool:
    """Tell whether a shared member of the party made this roll in plain sight."""
    hero = reader.get(entry.record) if entry.topic == "roll" and entry.record else None
    return bool(hero and is_public(hero) and hero.shelf == "party" and not entry.data.get("unseen"))
