"""Where everything is in the wiki, and what leads to what."""

import io
import re
from collections import Counter, defaultdict
from html import escape

from PIL import Image

from pantheon_desktop.audience.player_world import PlayerWorld
from pantheon_desktop.exchange.wiki.files import page_address
from pantheon_desktop.exchange.wiki.game_sessions import in_series
from pantheon_desktop.exchange.wiki.prose import HtmlProse, tag
from pantheon_desktop.exchange.wiki.texts import PageText, page_text
from pantheon_desktop.markup.boilerplate import Boilerplate
from pantheon_desktop.markup.links import Link, find_links, plain_words
from pantheon_desktop.model.kinds import SHELVES
from pantheon_desktop.model.maps import pins_in
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.regions import regions_in
from pantheon_desktop.model.relations import Relation, distinct_relations, own_relations
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import fold, name_key
from pantheon_desktop.model.values import map_values
from pantheon_desktop.rules.calendar import calendar_of

SMALL_SIDE, QUALITY = 600, 78  # A picture up to this size is made from the thumbnail.
_PLACES = ("place", "nation")
_TITLES = {"event": "Timeline", "session": "The story so far", "character": "People"}


def _slug(words: str) -> str:
    """Reduce words to plain ASCII, which every file system and zip program keeps as it is."""
    return re.sub("[^a-z0-9]+", "-", fold(words))[:60].strip("-")


def filing_name(record: Record) -> str:
    """Return the title without what an index passes over, so that The Velvet Lantern is under V."""
    return re.sub(r"(?i)^\W*(?:the\s+)?\W*", "", record.title) or record.title


def _picture_path(key: object, longest_side: int) -> str:
    return f"pictures/{str(key)[:16]}-{longest_side}.jpg"


class SiteMap:
    """The wiki's addresses, pictures and cross-references.

    Every page lies in `pages`, so addresses begin with "../" wherever they stand, except on the front page.
    """

    def __init__(self, world: PlayerWorld) -> None:
        self.world, self.root = world, "../"
        self.pictures: dict[str, bytes] = {}
        self.prose = HtmlProse(self._follow, lambda key: self.picture(key, "", 1400))
        self._paths: dict[str, str] = {}
        self._sizes: dict[str, tuple[int, int]] = {}
        self.shelves: dict[str, list[Record]] = {shelf: [] for shelf in SHELVES}
        self.mentions: dict[str, list[Record]] = defaultdict(list)
        self.targets: dict[str, set[str]] = {}  # the ids that each record mentions
        self.children: dict[str | None, list[Record]] = defaultdict(list)
        self.relations: dict[str, list[Relation]] = defaultdict(list)
        self.maps: dict[str, list[Record]] = defaultdict(list)  # that show a record
        self.calendar = calendar_of(world.settings.fields)
        self._boilerplate = Boilerplate(world.written_texts())
        self.texts = {r.id: page_text(r.body, self._boilerplate, r.title) for r in world.records()}
        self._namesakes = Counter(name_key(record.title) for record in world.records())
        taken, held = set[str](), list[Relation]()
        for record in world.records():
            name = f"{_slug(record.kind) or 'page'}-{_slug(record.name) or record.short_id}"
            taken.add(name := f"{name}-{record.short_id}" if name in taken else name)
            self._paths[record.id] = f"pages/{name}.html"
            self.shelves.setdefault(record.shelf, []).append(record)
            self.children[record.parent].append(record)
            held += own_relations(load_sheet(record.sheet), record.fields, record.id)
            self.targets[record.id] = self._mentioned(record)
            for target in self.targets[record.id]:
                self.mentions[target].append(record)
            if record.kind == "map" and "portrait" in record.fields:
                marked = [pin.record for pin in pins_in(record.fields)]
                marked += [
                    key for region in regions_in(record.fields) for key in (region.record, region.nation)
                ]
                for key in dict.fromkeys(marked):
                    self.maps[key].append(record)
        self.series = in_series(self.shelves["session"])
        self.shelves["event"] += [session for own in self.series.values() for session in own]
        self.shelves = {shelf: records for shelf, records in self.shelves.items() if records}
        for relation in distinct_relations(held):
            for end in dict.fromkeys((relation.source, relation.other)):
                self.relations[end].append(relation)

    def _mentioned(self, record: Record) -> set[str]:
        texts = [self.texts[record.id].source]

        def collect(_: Field, value: str) -> None:
            texts.append(value)

        map_values(load_sheet(record.sheet), record.fields, collect)
        linked = (self.world.resolve(link) for text in texts for link in find_links(text))
        return {*filter(is_id, texts), *(entry.id for entry in linked if entry)} - {record.id}

    def path(self, record_id: str) -> str:
        return self._paths[record_id]

    def shelf_path(self, shelf: str) -> str:
        return f"pages/all_{_slug(shelf) or shelf.encode().hex()[:60]}.html"

    def shelf_title(self, shelf: str) -> str:
        if shelf in SHELVES:
            return _TITLES.get(shelf) or SHELVES[shelf].title
        return load_sheet(self.shelves[shelf][0].sheet).title

    def kind_of(self, record: Record) -> str:
        shelf = SHELVES.get(record.shelf)
        return shelf.singular.capitalize() if shelf else load_sheet(record.sheet).title

    def trimmed(self, text: str) -> PageText:
        return page_text(text, self._boilerplate)

    def html(self, text: PageText) -> str:
        return self.prose.blocks(text.blocks, text.source)

    def initial(self, record: Record) -> str:
        return (fold(filing_name(record)) or "#")[0].upper()

    def has_namesake(self, record: Record) -> bool:
        return self._namesakes[name_key(record.title)] > 1

    def is_bare(self, record: Record) -> bool:
        """Tell whether little but its name is known."""
        told = record.fields.keys() - {"type", "status", "player"}
        return not (
            self.texts[record.id].blocks or told or self.relations[record.id] or self.children[record.id]
        )

    def type_of(self, record: Record) -> str:
        return plain_words(written) if isinstance(written := record.fields.get("type"), str) else ""

    def whereabouts(self, record: Record) -> str:
        """Return the name of what it lies inside, or of the place that its sheet names first."""
        keys = [record.parent, *(record.fields.get(key) for key in load_sheet(record.sheet).fields)]
        named = (self.world.get(key) for key in keys if is_id(key))
        found = (one for one in named if one and (one.kind in _PLACES or one.id == record.parent))
        return next((one.title for one in found if one.id != record.id), "")

    def _nearby(self, record: Record) -> str:
        """Return a place that the record's text names, or whose text names it."""
        linked = (self.world.resolve(link) for link in find_links(self.texts[record.id].source))
        near = [*((one.kind, one.title) for one in linked if one)]
        near += [(one.kind, one.title) for one in self.mentions[record.id]]
        return next((title for kind, title in near if kind in _PLACES and title != record.title), "")

    def about(self, record: Record, with_kind: bool = False, here: str = "") -> str:
        """Say what it is and where, as in "Village · Varenne". That tells namesakes apart. `here` goes unsaid."""
        is_namesake = self.has_namesake(record)
        what = self.type_of(record) or (self.kind_of(record) if with_kind or is_namesake else "")
        where = self.whereabouts(record) or (self._nearby(record) if is_namesake else "")
        return " · ".join(filter(None, (what, "" if where == here else where)))

    def _follow(self, link: Link) -> str:
        if not (entry := self.world.resolve(link)):
            return ""
        target = self.world.get(entry.id) if link.heading else None
        return self.root + (
            (target and page_address(self.world, target, link.heading)) or self.path(entry.id)
        )

    def link(self, record: Record, inside: str = "", css: str = "") -> str:
        return tag("a", inside or escape(record.title), css, href=self.root + self.path(record.id))

    def value(self, value: object) -> str:
        """Render a field's value as HTML, with a link if it is a reference."""
        match value:
            case None | False:
                return ""
            case True:
                return "Yes"
            case list():
                return ", ".join(map(self.value, value))
        target = self.world.get(value) if is_id(value) else None
        return self.link(target) if target else self.prose.line(str(value))

    def aspect(self, key: object, longest_side: int) -> float:
        """Return the height over the width of a picture that `picture` has given."""
        width, height = self._sizes[_picture_path(key, longest_side)]
        return height / width

    def picture(self, key: object, alt: str, longest_side: int) -> str:
        """Return an <img>. The picture joins the wiki's files when first used."""
        path = _picture_path(key, longest_side)
        if path not in self.pictures:
            sharp = self.world.picture(str(key), longest_side) if longest_side > SMALL_SIDE else None
            if not (jpeg := sharp[0] if sharp else self.world.thumbnail(str(key))):
                return ""
            image: Image.Image = Image.open(io.BytesIO(jpeg))
            if not sharp:
                image.thumbnail((longest_side, longest_side))
                image.save(smaller := io.BytesIO(), "JPEG", quality=QUALITY, progressive=True)
                jpeg = smaller.getvalue()
            self.pictures[path], self._sizes[path] = jpeg, image.size
        width, height = self._sizes[path]
        return f'<img src="{self.root}{path}" alt="{escape(alt)}" width="{width}" height="{height}" loading="lazy">'
